"""Finds a verb that needs the -ing form: after some verbs, and as a subject."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english import grammar as g
from coach.english.chat_phrases import opens_compound_noun
from coach.english.edits import Edit, replace
from coach.english.predicates import opens_sentence
from coach.english.words import can_be, tag_at, word_at, word_set
from coach.patterns.rule import rule

_TAKE_GERUND = word_set(
    "enjoy finish mind avoid keep practice practise consider suggest recommend imagine quit deny risk dislike"
)
_PHRASES_WITH_GERUND = {
    ("give", "up"),
    ("feel", "like"),
    ("keep", "on"),
    ("have", "trouble"),
    ("have", "difficulty"),
    ("end", "up"),
}
_THINGS_KEPT = word_set("watch hope hold count track pace score guard open")
_LENGTHS = g.DURATIONS | word_set("time weekend afternoon evening morning night")
_DOINGS = word_set(
    """eat drink learn read write speak play watch live study travel work raise buy rent take make do go get drive ride
    swim run walk cook sleep stay keep find use have listen teach smoke wear spend save lose become be sing meet sit
    wake climb help talk"""
)
_PASTIMES = word_set("shopping swimming hiking fishing camping skiing jogging running sightseeing skating climbing")
_VERDICTS = word_set("interesting boring tiring relaxing exciting amazing challenging annoying complicated")
_JUDGING = word_set("is was makes helps takes costs keeps gives requires isn't")


def ing_form(verb: Token) -> str:
    return g.inflect(verb.lower_, "VBG")


def infinitive_after(token: Token) -> Token | None:
    """The verb of a "to do" that follows this token."""
    if word_at(token, 1) != "to" or g.ends_phrase(token.nbor()):
        return None
    verb = token.nbor(2)
    is_verb = g.is_bare_verb(verb) or (verb.tag_ == "VB" and g.is_base(verb.lower_) and g.is_plain_word(verb))
    return verb if is_verb else None


def acts_as_verb(token: Token) -> bool:
    """Whether the word is an active verb here: not a noun ("my plan"), nor a passive ("is considered")."""
    earlier = g.previous_word(token)
    if tag_at(token, -1) in ("DT", "PRP$", "JJ", "POS") and word_at(token, -1) not in ("all", "both"):
        return False
    if token.tag_ == "VBN" and (earlier is None or g.spelled(earlier) not in g.HAVE):
        return earlier is not None and earlier.lower_ in g.NOMINATIVES
    if earlier is not None and earlier.lower_ in g.NOMINATIVES | {"you"}:
        return True
    return token.pos_ == "VERB" and not (
        token.lower_.endswith("ed") and earlier is not None and g.spelled(earlier) in g.BE
    )


def object_is_elsewhere(verb: Token) -> bool:
    """Whether the verb's object came before it: "the things I need keep growing", "what do you suggest to fix it"."""
    earlier = list(g.words_before(verb, 7))
    if any(t.lower_ in ("what", "which", "whatever", "who", "all", "everything", "anything", "as") for t in earlier):
        return True
    subject = next((t for t in earlier if t.lower_ in g.NOMINATIVES | {"you"}), None)
    follows_noun = subject is not None and tag_at(subject, -1) in ("NN", "NNS", "WDT")
    return (
        follows_noun and subject is not None and word_at(subject, -1) not in g.TIME_NOUNS | {"yesterday", "today"}
    ) or (verb.dep_ == "relcl" and subject is not None)


@rule(
    "gerund",
    wrong={
        "I really enjoy to cook.": "I really enjoy cooking.",
        "Do you mind to wait outside?": "Do you mind waiting outside?",
        "He keeps ask me for money.": "He keeps asking me for money.",
        "She spends hours to choose a filter.": "She spends hours choosing a filter.",
        "I like go shopping.": "I like going shopping.",
        "Let's go to shopping.": "Let's go shopping.",
        "I can't help to laugh.": "I can't help laughing.",
    },
    right=[
        "He is considered to be the best.",
        "Keep to the left.",
        "He never gave up hope.",
        "What do you suggest to fix it?",
        "I practise to improve.",
        "I have a mind to go.",
        "I go to swimming lessons.",
        "I like walks in the park.",
        "I love stand up comedy.",
        "I hate wait times.",
        "She quit to write a novel.",
        "We recommend use of a helmet.",
        "I can't stand to wait.",
        "Now I know what it feels like to be a foreigner.",
        "They try to keep open a road to the village.",
    ],
)
def gerund_after_verb(doc: Doc) -> Iterator[Edit]:
    for token in doc:
        base = g.base_of(token.lower_)
        if base == "feel" and word_at(token, -1) == "it":  # "what it feels like to fly"
            continue
        if (base, word_at(token, 1)) in _PHRASES_WITH_GERUND and acts_as_verb(token):
            yield from _gerund_after(token.nbor(), f"{base} {word_at(token, 1)}", to_may_be_purpose=base == "give")
        elif base in _TAKE_GERUND and acts_as_verb(token) and not object_is_elsewhere(token):
            yield from _gerund_after(token, base, to_may_be_purpose=base in ("practice", "practise", "quit"))
        elif base in ("like", "love", "hate", "prefer", "stop") and not g.ends_phrase(token):
            if g.any_of(g.words_before(token, 3), ("would", "'d", "d")):
                continue
            earlier, verb = g.previous_word(token), token.nbor()
            has_subject = earlier is not None and (
                earlier.lower_ in g.NOMINATIVES | {"you"} or (word_at(token, -1) in g.NOT and earlier.lower_ in g.DO)
            )
            if (
                has_subject
                and verb.lower_ not in ("prefer", "want", "enjoy")
                and is_surely_verb(verb)
                and not object_is_elsewhere(token)
            ):
                yield replace(
                    verb, ing_form(verb), f"{base} 后面不能直接跟动词原形，{verb.lower_} 要改成 {ing_form(verb)}"
                )
        elif base in ("stand", "help") and word_at(token, -2) in ("ca", "could") and word_at(token, -1) in g.NOT:
            if word_at(token, 1 + (word_at(token, 1) == "to")) in ("laugh", "cry", "smile", "live", "wait", "think"):
                yield from _gerund_after(token, f"can't {base}", to_may_be_purpose=base == "stand")
        elif token.lower_ == "worth" and not g.ends_phrase(token) and tag_at(token, -1) not in ("NN", "PRP$", "POS"):
            if not object_is_elsewhere(token):
                yield from _gerund_after(token, "worth", to_may_be_purpose=False)
        elif (
            token.lower_ in ("hobby", "hobbies")
            and word_at(token, 1) in ("is", "are")
            and not g.ends_phrase(token.nbor())
        ):
            if g.is_bare_verb(verb := token.nbor(2)) or verb.lower_ in ("fish", "paint"):
                yield replace(verb, ing_form(verb), f"说爱好用 -ing 形式，{verb.lower_} 要改成 {ing_form(verb)}")
        elif base in ("spend", "waste") and token.pos_ == "VERB":
            yield from _time_spent(token)
        elif base == "go" and word_at(token, 1) in ("to", "for") and word_at(token, 2) in _PASTIMES:
            pastime = token.nbor(2)
            if not tag_at(pastime, 1).startswith("NN") or word_at(pastime, 1) in ("yesterday", "today", "tomorrow"):
                reason = f"固定说法是 go {pastime.lower_}，中间不加 {word_at(token, 1)}"
                yield replace(doc[token.i + 1 : token.i + 3], pastime.text, reason)


def is_surely_verb(token: Token) -> bool:
    """Whether the word is surely a bare verb, in a place where a noun could stand as well."""
    word = token.lower_
    if not g.is_bare_verb(token) or word in g.MODALS | {"please", "like", "live", "back", "well", "up", "down", "out"}:
        return False
    if (can_be(word, "ADJ") and not g.has_object(token)) or (can_be(word, "NOUN") and word_at(token, 1) == "of"):
        return False
    return not g.has_form(word, "VBN") or g.has_object(token) or word == "read"


def _gerund_after(last: Token, name: str, *, to_may_be_purpose: bool) -> Iterator[Edit]:
    if g.ends_phrase(last):
        return
    verb, following = infinitive_after(last), last.nbor()
    is_noun = word_at(last, -1) == "never" or (name in ("keep", "give up") and following.lower_ in _THINGS_KEPT)
    if verb is not None and not (to_may_be_purpose and _is_purpose(name, verb)):
        reason = f"{name} 后面的动词用 -ing 形式，to {verb.lower_} 要改成 {ing_form(verb)}"
        yield replace(g.through(following, verb), ing_form(verb), reason)
    elif is_surely_verb(following) and not is_noun:
        fix = ing_form(following)
        yield replace(following, fix, f"{name} 后面的动词用 -ing 形式，{following.lower_} 要改成 {fix}")


def _is_purpose(name: str, verb: Token) -> bool:
    """As in "she quit to write a novel" and "I practise to speak better"."""
    is_practised = name in ("practice", "practise", "give up") and verb.lower_ in ("speak", "write", "play")
    return not (verb.lower_ == "smoke" or (is_practised and not g.any_of(g.words_after(verb, 3), ("better", "more"))))


def _time_spent(spend: Token) -> Iterator[Edit]:
    length = next((t for t in g.words_after(spend, 5) if t.lower_ in _LENGTHS), None)
    if length is None or g.ends_phrase(length):
        return
    verb = infinitive_after(length)
    if verb is None and is_surely_verb(length.nbor()) and spend.dep_ != "relcl":
        verb = length.nbor()
    if verb is not None and verb.lower_ not in ("be", "get", "make"):
        reason = f"“花时间做某事”是 {g.base_of(spend.lower_)} + 时间 + doing，这里要用 {ing_form(verb)}"
        yield replace(g.through(length.nbor(), verb), ing_form(verb), reason)


@rule(
    "gerund-subject",
    confidence=0.92,
    wrong={
        "Eat too much sugar is bad for you.": "Eating too much sugar is bad for you.",
        "Learn to drive is hard.": "Learning to drive is hard.",
        "I think learn English is useful.": "I think learning English is useful.",
        "Raise a child in Shanghai costs a fortune.": "Raising a child in Shanghai costs a fortune.",
    },
    right=[
        "Work is hard.",
        "Make sure the door is locked.",
        "Tell me dinner is ready.",
        "Hope your day is good.",
        "Watch straps are cheap.",
        "Check the oven is off.",
        "Travel insurance is useful.",
        "Take a jacket the weather is awful",
        "Watch this video the ending is crazy",
        "Make certain the gas is off",
        "Play store is down again",
        "Use my charger yours is broken",
    ],
)
def gerund_subject(doc: Doc) -> Iterator[Edit]:
    for first in doc:
        word = first.lower_
        if (
            word not in _DOINGS
            or first.is_upper
            or not (opens_sentence(first) or word_at(first, -1) in ("think", "because"))
        ):
            continue
        if (
            g.ends_phrase(first)
            or word_at(first, 1)
            in g.NOT | {"-", "of", "you", "careful", "sure", "aware", "certain", "warned", "note", "faith"}
            or (g.closing_mark(first) == "?" and word in g.AUXILIARIES)
        ):
            continue
        if opens_compound_noun(first) or not (g.only_verb(word) or g.has_object(first) or _has_complement(first)):
            continue
        for token in g.words_after(first, 9):
            if _opens_another_clause(first, token):
                break
            if token.lower_ in _JUDGING or (token.lower_ == "can" and word_at(token, 1) in ("help", "make", "improve")):
                if word_at(token, -1) not in g.SUBJECT_PRONOUNS | {"that", "this", "there"}:
                    yield replace(first, ing_form(first), f"动词作主语要用 -ing 形式，{word} 要改成 {ing_form(first)}")
                break
            if g.is_finite(token) or token.lower_ in g.WH_WORDS | g.NOMINATIVES or token.pos_ in ("SCONJ", "CCONJ"):
                break


def _opens_another_clause(order: Token, token: Token) -> bool:
    """An order and then its reason, with no comma: "take a jacket the weather is awful"."""
    word = token.lower_
    if word in _JUDGING:
        reports = tag_at(token, 1) in ("VBG", "VBN", "RP") and word_at(token, 1) not in _VERDICTS
        return reports or word_at(token, 1) in ("on", "off", "down", "here", "ready", "over")
    if token.tag_ in ("DT", "PRP$") and word not in ("every", "all") and word_at(token, 1) not in g.TIME_NOUNS:
        follows_order = token.i == order.i + 1
        return order.lower_ == "listen" if follows_order else tag_at(token, -1) not in ("IN", "TO", "RP", "VB", "PDT")
    return word in ("yours", "mine", "everything", "that")


def _has_complement(verb: Token) -> bool:
    following = word_at(verb, 1)
    if following in ("abroad", "alone", "english", "too", "early", "late", "up", "overtime", "hard"):
        return verb.lower_ not in ("make", "work") or following in ("abroad", "overtime", "hard", "too")
    if verb.lower_ in ("live", "go", "swim", "run", "get"):
        return tag_at(verb, 1) in ("IN", "TO") or (following in _JUDGING and verb.lower_ == "swim")
    return verb.lower_ in ("play", "watch", "drink", "make", "take", "do", "keep", "buy", "find", "have") and (
        tag_at(verb, 1) in ("NN", "NNS", "NNP", "JJ") and following not in ("sure", "time", "strap", "note", "care")
    )
