"""Finds a missing "to" between two verbs, and an -ing form used for "to do"."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english import grammar as g
from coach.english.chat_phrases import opens_remark
from coach.english.edits import Edit, delete, insert_before, replace
from coach.english.predicates import clauses, has_later_verb, noun_phrase_at
from coach.english.subject_number import is_somebody
from coach.english.words import can_be, tag_at, word_at, word_set
from coach.patterns.rule import rule
from coach.patterns.verbs.gerunds import acts_as_verb, infinitive_after, object_is_elsewhere

_TAKE_TO = word_set(
    """want need decide plan hope try refuse promise agree forget learn manage afford expect choose intend start begin
    fail"""
)
_NEVER_GERUND = word_set("want decide hope refuse promise agree afford expect plan")
_TAKE_OBJECT_AND_TO = word_set(
    "want ask tell allow encourage invite teach remind force advise need expect persuade require order warn"
)
_ADJECTIVES_WITH_TO = word_set(
    """able hard easy difficult important necessary possible impossible happy glad nice ready willing supposed
    convenient likely"""
)
# Nouns too, but after "want" or "plan" the learner means the verb.
_MEANT_AS_VERBS = word_set("study travel dance improve practise apply")
_MEANT_AS_NOUNS = word_set("hope pay use like live please mean need hate worry finish")
_PLACES = word_set("home there here out back downstairs upstairs abroad")
_ERRANDS = word_set("buy see visit meet eat watch play study borrow get pick have take find learn do")
_HAD_FOR_A_PURPOSE = word_set("time chance money opportunity something nothing question")
_AIMS = word_set("dream goal plan job aim purpose wish secret")


def _is_second_verb(token: Token) -> bool:
    word = token.lower_
    if (word_at(token, 1) == "time" and word in ("play", "study", "talk", "work")) or word == "thank":
        return False
    if word in _MEANT_AS_NOUNS | g.MODALS and not (word in ("pay", "use", "finish") and g.has_object(token)):
        return word == "live" and tag_at(token, 1) in ("IN", "RB")
    if word in _MEANT_AS_VERBS | {"work"} and token.is_lower:
        return (
            word_at(token, 1) in ("abroad", "english", "hard", "overtime", "to", "around")
            or g.is_bare_verb(token)
            or (word == "study" and not tag_at(token, 1).startswith("NN"))
        )
    if not g.is_bare_verb(token) or (can_be(word, "ADJ") and not g.has_object(token)) or word in ("back", "up", "out"):
        return False
    return g.mostly_verb(word) or token.pos_ == "VERB" or word_at(token, 1) in g.OBJECT_PRONOUNS | {"my", "your"}


def _add_to(verb: Token, after: str) -> Edit:
    return insert_before(verb, "to", f"{after} 后面接动词要加 to：to {verb.lower_}")


@rule(
    "missing-to",
    wrong={
        "I want buy a new laptop.": "I want to buy a new laptop.",
        "My son wants study abroad.": "My son wants to study abroad.",
        "I would like know more.": "I would like to know more.",
        "My manager asked me work overtime.": "My manager asked me to work overtime.",
        "It is hard find a job.": "It is hard to find a job.",
        "I don't know how use it.": "I don't know how to use it.",
        "My dream is become a pilot.": "My dream is to become a pilot.",
        "It's time go home.": "It's time to go home.",
        "I don't know what say.": "I don't know what to say.",
    },
    right=[
        "I need help.",
        "You need not worry.",
        "All you need do is ask.",
        "The things I want cost too much.",
        "Tell me love is real.",
        "I want it cut short.",
        "How come you are here?",
        "Those who work hard get more.",
        "I need write access.",
        "We need buy in from the team.",
        "tell him thank you",
        "I'm ready come get me",
    ],
)
def missing_to(doc: Doc) -> Iterator[Edit]:
    for token in doc:
        if g.ends_phrase(token):
            continue
        if g.base_of(token.lower_) in _TAKE_OBJECT_AND_TO and acts_as_verb(token):
            yield from _to_after_object(token)
        if (verb := _infinitive_wanted(token)) is not None and _is_second_verb(verb):
            yield _add_to(verb, doc[token.i : verb.i].text.lower())


def _infinitive_wanted(token: Token) -> Token | None:
    """The word where the "to do" that this token asks for should start."""
    word, base, following = token.lower_, g.base_of(token.lower_), token.nbor()
    would_like = word in ("like", "love") and g.any_of(g.words_before(token, 3), ("would", "'d"))
    if base in _TAKE_TO or would_like:
        is_subject = has_later_verb(following) and base in ("hope", "promise", "expect", "forget", "agree")
        return (
            following if (acts_as_verb(token) or would_like) and not is_subject and not _is_other_use(token) else None
        )
    if word in _ADJECTIVES_WITH_TO or (token.tag_ == "JJ" and word_at(token, -1) == "too"):
        return _verb_after_adjective(token)
    return _verb_after_question_word(token) if word in g.WH_WORDS else _verb_in_set_phrase(token)


def _verb_after_question_word(token: Token) -> Token | None:
    """As in "I know what say" and "learn how swim"."""
    word, following = token.lower_, token.nbor()
    if word in ("what", "where") and word_at(token, -1) == "know" and following.lower_ in ("say", "go", "eat", "buy"):
        return following
    is_how = word == "how" and g.base_of(word_at(token, -1)) in ("know", "learn")
    return following if is_how and following.lower_ not in g.AUXILIARIES | {"come"} else None


def _verb_in_set_phrase(token: Token) -> Token | None:
    """After "it is time", "my dream is", "am going", "can't wait" and "it takes an hour"."""
    word, base, following = token.lower_, g.base_of(token.lower_), token.nbor()
    if word == "time" and word_at(token, -2) == "it" and word_at(token, -1) in ("is", "'s"):
        return following if following.lower_ in ("go", "eat", "leave", "say") else None
    if word in _AIMS and following.lower_ in ("is", "was") and tag_at(token, -1) in ("PRP$", "JJ", "JJS"):
        return None if g.ends_phrase(following) or g.ends_phrase(following.nbor()) else following.nbor()
    if word == "going" and (be := g.previous_word(token)) is not None and g.spelled(be) in g.FINITE_BE:
        return following if following.lower_ != "live" and not object_is_elsewhere(token) else None
    if word == "wait" and word_at(token, -2) == "ca":
        return following
    if base == "take" and g.any_of(g.words_before(token, 2), ("it",)):
        length = next((t for t in g.words_after(token, 5) if t.lower_ in g.DURATIONS | {"time"}), None)
        return None if length is None or g.ends_phrase(length) or word_at(token, -2) == "if" else length.nbor()
    return None


def _verb_after_adjective(adjective: Token) -> Token | None:
    verb = adjective.nbor()
    if verb.lower_ == "for" and word_at(verb, 1) in g.OBJECT_PRONOUNS and not g.ends_phrase(verb.nbor()):
        verb = verb.nbor(2)
    if (verb.lower_, word_at(verb, 1)) == ("meet", "you"):
        return verb
    is_clear = g.only_verb(verb.lower_) or g.has_object(verb) or verb.lower_ in ("go", "get")
    starts_anew = verb.lower_ in ("let", "see", "do", "have") or opens_remark(verb)
    return verb if is_clear and not starts_anew and _follows_be(adjective) else None


def _is_other_use(verb: Token) -> bool:
    """ "All you need do", "what you want matters", "if you want come along"."""
    if verb.lower_ == "need" and (word_at(verb, 1) == "be" or word_at(verb, -1) in ("only", "hardly", "one")):
        return True
    if word_at(verb, -1) == "you" and word_at(verb, -2) in ("if", "whenever", "when", "like"):
        return not any(t.text == "," for t in verb.doc[verb.i : verb.i + 10])
    asked = any(t.lower_ in g.DO | {"would"} for t in g.words_before(verb, 3))
    return object_is_elsewhere(verb) and not asked


def _follows_be(adjective: Token) -> bool:
    earlier = [t for t in g.words_before(adjective, 6) if t.lower_ not in g.DEGREE_ADVERBS | g.NOT | g.MID_ADVERBS]
    earlier = [t for t in earlier if t.lower_ != "more"]
    if len(earlier) < 2 or g.spelled(earlier[0]) not in g.BE or earlier[1].lower_ in g.WH_WORDS | {"that"}:
        return False
    return len(earlier) == 2 or earlier[2].lower_ not in ("if", "when", "once")


def _to_after_object(verb: Token) -> Iterator[Edit]:
    person = noun_phrase_at(verb.nbor())
    if person is None or g.ends_phrase(person[-1]) or object_is_elsewhere(verb):
        return
    base, second = g.base_of(verb.lower_), person[-1].nbor()
    is_pronoun = person[0].lower_ in ("me", "him", "us", "them", "you") or (person.text == "her" and base != "teach")
    if not is_pronoun and not (person[0].tag_ == "PRP$" and is_somebody(person[-1]) and person[-1].tag_ == "NN"):
        return
    if person[0].lower_ in g.NOMINATIVES or (person.text == "you" and base in ("tell", "expect", "warn", "advise")):
        return
    if second.lower_ in ("do", "don't") and g.is_negated(second) and base in ("tell", "ask", "remind", "warn"):
        third = g.next_word(second)
        if third is not None and g.is_base(third.lower_) and verb.tag_ == "VBD":
            yield replace(g.through(second, second.nbor()), "not to", f"“叫某人不要做”是 {base} sb not to do")
    elif _is_second_verb(second) and not has_later_verb(second):
        asks = second.lower_ in ("do", "have") and word_at(second, 1) in g.NOMINATIVES | {"you"}
        if not asks and second.lower_ not in g.UNCHANGING - {"read"}:
            yield _add_to(second, f"{base} {person.text}")


@rule(
    "serial-verbs",
    wrong={
        "I went to the supermarket buy some milk.": "I went to the supermarket to buy some milk.",
        "She came here see her aunt.": "She came here to see her aunt.",
        "I have no time cook dinner.": "I have no time to cook dinner.",
        "I have a lot of homework need to do.": "I have a lot of homework to do.",
        "I have a question want to ask you.": "I have a question to ask you.",
        "I have something ask you.": "I have something to ask you.",
    },
    right=[
        "Go get some milk.",
        "People who go to the gym eat more.",
        "I went to the swim meet.",
        "Come here take this.",
        "I had something come up.",
        "I have a question do you drive",
        "im going to the supermarket do you need anything",
    ],
)
def serial_verbs(doc: Doc) -> Iterator[Edit]:
    for clause in clauses(doc):
        if clause.opener in ("if", "when", "once", "before", "after") or not is_somebody(clause.head):
            continue
        words = [clause.verb, *g.words_after(clause.verb, 4)]
        verb = next((t for t in words if g.base_of(t.lower_) in ("go", "come", "have", "use")), None)
        if verb is None or g.ends_phrase(verb):
            continue
        if g.base_of(verb.lower_) == "have":
            yield from _thing_to_do(verb)
        elif (errand := _errand(verb)) is not None:
            yield insert_before(errand, "to", f"{errand.lower_} 表示目的，前面要加 to")


def _errand(go: Token) -> Token | None:
    if word_at(go, 1) in _PLACES:
        rest = list(g.words_after(go.nbor(), 1))
    elif (word_at(go, 1) == "to" and infinitive_after(go) is None) or word_at(go, 1) in ("my", "his", "her", "the"):
        rest = list(g.words_after(go.nbor(), 4))[1:]
    else:
        return None
    for token in rest:
        if (
            token.lower_ in _ERRANDS
            and not _is_new_clause(token)
            and token.is_lower
            and tag_at(token, -1) in ("NN", "NNP", "NNS", "RB")
        ):
            has_object = g.has_object(token) or tag_at(token, 1) in ("NN", "NNS", "NNP", "JJ")
            clear = g.has_object(token) or token.lower_ in ("buy", "eat", "see", "borrow", "learn", "play", "watch")
            return (
                token
                if has_object
                and clear
                and word_at(token, 1) not in ("last", "next", "yesterday", "today")
                and not has_later_verb(token)
                else None
            )
        if not token.tag_.startswith(("NN", "JJ")):
            return None
    return None


def _is_new_clause(verb: Token) -> bool:
    """As in "I have a question do you drive" and "I had something come up"."""
    is_happening = word_at(verb, -1) == "something" and verb.lower_ in ("come", "go", "happen", "fall", "break")
    return (
        is_happening
        or verb.lower_ == "let"
        or (verb.lower_ in g.AUXILIARIES and word_at(verb, 1) in g.SUBJECT_PRONOUNS)
    )


def _thing_to_do(have: Token) -> Iterator[Edit]:
    for token in g.words_after(have, 5):
        if (
            token.pos_ in ("VERB", "AUX")
            or token.lower_ in g.WH_WORDS | g.NOMINATIVES | {"that"}
            or g.ends_phrase(token)
        ):
            return
        following = token.nbor()
        has_to = word_at(following, 1) == "to" and following.lower_ in ("need", "want")
        if token.lower_ in _HAD_FOR_A_PURPOSE and _is_second_verb(following) and not has_to:
            if not (g.ends_phrase(following) or has_later_verb(following) or _is_new_clause(following)):
                yield _add_to(following, token.lower_)
        elif token.tag_ in ("NN", "NNS") and following.lower_ in ("need", "want") and not is_somebody(token):
            verb = infinitive_after(following)
            if verb is not None and verb.lower_ != "be":
                yield delete(following, f"“有……要做”在名词后直接接 to {verb.lower_}，不加 {following.lower_}")


@rule(
    "infinitive-not-gerund",
    wrong={
        "We decided selling the car.": "We decided to sell the car.",
        "I want going home.": "I want to go home.",
        "I used to playing tennis.": "I used to play tennis.",
    },
    right=["I want running shoes.", "We decided selling the car was best.", "I am used to playing alone."],
)
def infinitive_not_gerund(doc: Doc) -> Iterator[Edit]:
    for token in doc:
        base = g.base_of(token.lower_)
        if token.lower_ == "used" and word_at(token, -1) in g.NOMINATIVES and word_at(token, 1) == "to":
            inverted = word_at(token, -2) in g.FINITE_BE | g.NOT
            if tag_at(token, 2) == "VBG" and not inverted and not has_later_verb(token.nbor(2)):
                fix = g.base_of(word_at(token, 2))
                yield replace(token.nbor(2), fix, f"used to 表示“过去常常”，后面用动词原形 {fix}")
        elif base in _NEVER_GERUND and tag_at(token, 1) == "VBG" and acts_as_verb(token):
            verb = token.nbor()
            is_verb = g.has_object(verb) or verb.lower_ in ("going", "being", "becoming")
            if is_verb and not has_later_verb(verb) and not object_is_elsewhere(token):
                fix = f"to {g.base_of(verb.lower_)}"
                yield replace(verb, fix, f"{base} 后面接不定式，{verb.lower_} 要改成 {fix}")
