"""Finds mistakes of aspect: what lasts until now takes the perfect, and a state takes the simple form."""

from collections.abc import Iterator

from spacy.tokens import Doc, Span, Token

from coach.english import grammar as g
from coach.english.edits import Edit, delete, insert_before, replace
from coach.english.inversions import questions
from coach.english.predicates import Clause, clauses, opens_sentence
from coach.english.subject_number import likeliest, past, present
from coach.english.time_phrases import CLAUSE_WORDS, YOUTH
from coach.english.words import can_be, tag_at, word_at, word_set
from coach.patterns.rule import rule
from coach.patterns.tenses.past_time import is_perfect, is_present

_LIFE_STAGES = word_set("birth childhood kindergarten school college university graduation")
_ONSETS = word_set("born started began graduated")
_STARTING_POINTS = g.WEEKDAYS | g.MONTHS | _LIFE_STAGES | word_set("last yesterday then morning noon ago beginning")
_KEEPS_GOING = word_set("learn study wait play practice practise look try use teach do rain")
_LIFE_STATES = word_set("live work know study learn")
_LONG_STATES = word_set("married learning friends together playing")
_NEVER_PROGRESSIVE = word_set("know belong believe own contain consist prefer understand want need seem")
_ACHIEVEMENTS = word_set("finish decide arrive receive eat buy try watch find reply book pay send")
_EXPERIENCES = word_set("go see try eat hear visit meet watch play use")
_AWAY = word_set("here off away in on home back")
_POSSESSIONS = word_set("car house brother sister brothers sisters dog cat laptop phone bike apartment")


def _since_after(verb: Token) -> Span | None:
    """The "since 2020" or "for six years now" that says how long this verb has been true."""
    for token in g.words_after(verb, 10):
        word = token.lower_
        if (word == "since" and word_at(token, -1) != "ever") or (word == "since" and token.i > verb.i + 1):
            return _starting_point(token)
        if word == "for" and (length := _length_at(token)):
            return length
        is_verb = token.pos_ in ("VERB", "AUX") and word_at(token, -1) != "to" and token != g.next_word(verb)
        if (
            is_verb
            or word in CLAUSE_WORDS | g.NOMINATIVES | {"and", "first", "only", "time"}
            or token.tag_ in ("JJS", "RBS")
        ):
            return None
    return None


def _starting_point(since: Token) -> Span | None:
    following = list(g.words_after(since, 6))
    if onset := _onset(list(g.words_after(since, 7))):
        last: Token | None = onset
    elif word_at(since, 1) in g.NOMINATIVES and word_at(since, 2) in ("was", "were"):
        last = next((t for t in following if t.lower_ in YOUTH or t.like_num), None)
    elif any(g.is_finite(t) or t.lower_ in g.SUBJECT_PRONOUNS for t in following):
        last = None
    else:
        last = next((t for t in following[:3] if t.lower_ in _STARTING_POINTS or t.like_num), None)
        goes_on = last is not None and (last.lower_ == "last" or word_at(last, 1) in g.DURATIONS)
        if last is not None and goes_on and not g.ends_phrase(last):
            last = last.nbor()
    return None if last is None else g.through(since, last)


def _onset(clause: list[Token]) -> Token | None:
    """The last word of "I was born" or "the term began". A longer clause may give a reason instead."""
    words = [token.lower_ for token in clause]
    has_arrived = words[-2:] in (["moved", "here"], ["came", "here"])
    return clause[-1] if 1 < len(words) < 5 and (words[-1] in _ONSETS or has_arrived) else None


def _length_at(preposition: Token) -> Span | None:
    for token in g.words_after(preposition, 4):
        if token.lower_ in g.DURATIONS or (token.lower_ == "time" and word_at(token, -1) == "long"):
            return g.through(preposition, token.nbor() if word_at(token, 1) in ("now", "already") else token)
        if token.pos_ in ("NOUN", "VERB", "PRON") or token.lower_ in ("the", "another", "next", "only", "just"):
            return None
    return None


def _lasts_until_now(time: Span, clause: Clause, main: Token) -> bool:
    if clause.opener in ("if", "when", "unless", "until", "once", "after", "before", "whenever"):
        return False
    if time[0].lower_ == "since":
        if time[-1].lower_ in _ONSETS | {"here"} and time[-1].lower_ != "born" and main == clause.verb:
            return g.base_of(main.lower_) in _LIFE_STATES  # "I feel better since the term began" is everyday speech
        if time[-1].lower_ in _ONSETS | {"here"} and main.pos_ != "VERB":
            return False
        return clause.head.lower_ not in ("it", "this", "that") or main.tag_ == "VBG"
    if time[-1].lower_ == "now" and time[-2].lower_ in ("days", "week", "weeks") and word_at(clause.verb, 1) in _AWAY:
        return False  # "I'm off for a week now" looks ahead
    if time[-1].lower_ in ("now", "already") or word_at(clause.verb, 1) == "already":
        return not any(t.lower_ in ("every", "usually", "can") for t in g.words_after(clause.verb)) and (
            time[-1].lower_ == "already" or main != clause.verb or g.base_of(g.spelled(main)) in _LIFE_STATES | {"be"}
        )
    # "I'm staying for two years" is a plan, and "doctors study for years" a general truth.
    long = time[-1].lower_ in ("years", "months", "time", "ages") and word_at(time[-1], 1) in (
        "",
        ".",
        ",",
        "!",
        "and",
        "but",
    )
    somebody = clause.head.lower_ in ("i", "we", "he", "she") or clause.subject[0].tag_ == "PRP$"
    simple = main == clause.verb and g.base_of(main.lower_) in _LIFE_STATES
    return long and somebody and (simple or main.lower_ in _LONG_STATES)


@rule(
    "present-perfect",
    confidence=0.94,
    wrong={
        "I know him since primary school.": "I have known him since primary school.",
        "I am living in Shenzhen since 2020.": "I have been living in Shenzhen since 2020.",
        "We are married for six years now.": "We have been married for six years now.",
        "I learn English for ten years.": "I have been learning English for ten years.",
        "I didn't see her since last year.": "I haven't seen her since last year.",
        "I live here since I was born.": "I have lived here since I was born.",
        "I don't swim since the pandemic started.": "I haven't swum since the pandemic started.",
    },
    right=[
        "I walk since the bus is slow.",
        "It is two years since 2020.",
        "I'm staying here for two weeks.",
        "I sleep for eight hours.",
        "This is my first trip since 2019.",
        "I feel better since yesterday's nap.",
        "I'm off for a week now.",
        "he's been off sick since Tuesday",
        "She's worked here since 2020.",
        "I feel better since the holiday started.",
        "I don't need a visa since I was born here.",
        "I am happy since I moved here.",
    ],
)
def perfect_with_since_or_for(doc: Doc) -> Iterator[Edit]:
    if not any(t.lower_ in ("since", "for") for t in doc):
        return
    for clause in clauses(doc):
        verb, word = clause.verb, g.spelled(clause.verb)
        denied = word in g.DO and g.is_negated(verb)
        if not clause.is_tensed or not (is_present(verb) or denied) or word == "can" or is_perfect(verb):
            continue
        if verb.lower_ in ("'s", "s") and (after := g.next_word(verb)) is not None and g.has_form(after.lower_, "VBN"):
            continue  # it stands for "has"
        if word in g.HAVE and (g.is_negated(verb) or can_be(word_at(verb, 1), "VERB")):
            continue  # a perfect with a faulty participle
        main = (g.next_word(verb) if denied or word in g.FINITE_BE else verb) or verb
        time = _since_after(verb)
        if time is None or not _lasts_until_now(time, clause, main) or word_at(time[-1], 1) == "'s":
            continue
        if (word == "did" and time[0].lower_ != "since") or any(
            t.tag_ in ("JJR", "RBR") for t in doc[verb.i : time.start]
        ):
            continue
        have, base = present("have", likeliest(clause.person, clause.head)), g.base_of(word)
        if denied:
            verbs, fix = g.through(verb, main), f"{g.negative(have)} {g.inflect(g.base_of(main.lower_), 'VBN')}"
        elif base in _KEEPS_GOING:
            verbs, fix = g.whole_word(verb), f"{have} been {g.inflect(base, 'VBG')}"
        else:
            verbs = g.through(verb, verb.nbor()) if g.is_negated(verb) else g.whole_word(verb)
            fix = f"{g.negative(have) if g.is_negated(verb) else have} {g.inflect(base, 'VBN')}"
        if not denied and word_at(verb, -1) in ("already", "always", "never"):
            verbs, fix = g.through(verb.nbor(-1), verbs[-1]), fix.replace(" ", f" {word_at(verb, -1)} ", 1)
        yield g.replace_verbs(verbs, fix, f"{time.text} 表示一直持续到现在，要用现在完成时 {fix}")


@rule(
    "present-perfect",
    confidence=0.94,
    wrong={
        "I never been to Tibet.": "I have never been to Tibet.",
        "Do you ever been to Japan?": "Have you ever been to Japan?",
        "This is the first time I eat sushi.": "This is the first time I have eaten sushi.",
        "It is the best film I ever seen.": "It is the best film I have ever seen.",
    },
    right=["you ever been there?", "The first time I eat there, I will tell you.", "Where have you been?"],
)
def perfect_of_experience(doc: Doc) -> Iterator[Edit]:
    for clause in clauses(doc):
        verb, first = clause.verb, clause.subject[0]
        if clause.head.lower_ not in g.NOMINATIVES or not clause.has_pronoun:
            continue
        have = present("have", likeliest(clause.person, clause.head))
        is_participle = (
            g.has_form(verb.lower_, "VBN") and not g.has_form(verb.lower_, "VBD") and not g.is_base(verb.lower_)
        )
        if is_participle and (word_at(verb, -1) in ("never", "ever", "already") or verb.lower_ == "been"):
            if clause.opener != "and" and g.closing_mark(verb) != "?":
                yield insert_before(
                    clause.subject[-1].nbor(), have, f"{verb.lower_} 是过去分词，前面要加 {have} 构成完成时"
                )
        elif [g.spelled(t) for t in g.words_before(first, 4)] in (["time", "first", d, "is"] for d in ("the", "my")):
            base = g.base_of(verb.lower_)
            if clause.is_tensed and is_present(verb) and g.spelled(verb) not in g.AUXILIARIES and verb.i == first.i + 1:
                is_visit = base == "go" and word_at(verb, 1) in ("to", "abroad", "there")
                fix = f"{have} {'been' if is_visit else g.inflect(base, 'VBN')}"
                yield replace(verb, fix, f"说“这是第一次……”用现在完成时 {fix}")
    for question in questions(doc):
        auxiliary, asked = question.auxiliary, question.verb
        if asked is not None and auxiliary.lower_ in g.DO | g.FINITE_BE and asked.lower_ == "been":
            fix = present("have", likeliest(question.person, question.head))
            yield g.replace_verb(auxiliary, fix, f"been 是过去分词，提问要用 {fix}")


@rule(
    "ever-in-statement",
    wrong={"I have ever been to Paris.": "I have been to Paris."},
    right=["It is the best I have ever had.", "I don't think I have ever been there.", "Nobody has ever seen it."],
)
def ever_in_a_statement(doc: Doc) -> Iterator[Edit]:
    for clause in clauses(doc):
        have = clause.verb
        has_ever = clause.has_pronoun and g.spelled(have) in ("have", "has") and word_at(have, 1) == "ever"
        if has_ever and opens_sentence(clause.subject[0]) and tag_at(have, 2) == "VBN" and g.closing_mark(have) != "?":
            yield delete(have.nbor(), "ever 不用在肯定句里表示“曾经”，完成时本身就有这个意思")


@rule(
    "stative-progressive",
    wrong={
        "I am knowing the answer.": "I know the answer.",
        "This bag is belonging to me.": "This bag belongs to me.",
        "She is having two brothers.": "She has two brothers.",
    },
    right=[
        "I'm loving this song.",
        "We are having dinner.",
        "The key is knowing when to stop.",
        "She is understanding.",
    ],
)
def stative_progressive(doc: Doc) -> Iterator[Edit]:
    for clause in clauses(doc):
        be, verb = clause.verb, g.next_word(clause.verb)
        if g.spelled(be) not in g.FINITE_BE or verb is None or not verb.lower_.endswith("ing") or g.ends_phrase(verb):
            continue
        base, somebody = g.base_of(verb.lower_), clause.head.lower_ in g.NOMINATIVES
        owns = base == "have" and word_at(verb, 2) in _POSSESSIONS and g.ends_phrase(verb.nbor(2))
        if base in ("belong", "contain", "consist"):
            stative = base != "contain" or clause.head.lower_ == "it"
        else:
            stative = somebody and (
                owns or (base in _NEVER_PROGRESSIVE - {"want", "need", "seem"} and g.has_object(verb))
            )
        if stative and not any(t.lower_ in ("more", "better", "finally") for t in g.words_after(be)):
            person, tensed = likeliest(clause.person, clause.head), past if be.lower_ in ("was", "were") else present
            fix = f"{g.negative(tensed('do', person))} {base}" if g.is_negated(be) else tensed(base, person)
            yield g.replace_verbs(g.through(be, verb), fix, f"{base} 在这里表示状态，不用进行时，要说 {fix}")


@rule(
    "present-perfect",
    confidence=0.94,
    wrong={
        "I don't finish it yet.": "I haven't finished it yet.",
        "I didn't finished it yet.": "I haven't finished it yet.",
        "I never try durian before.": "I have never tried durian before.",
        "How long do you live here?": "How long have you lived here?",
    },
    right=[
        "I don't know yet.",
        "I never eat before noon.",
        "How long do you sleep?",
        "I don't want to finish yet.",
        "I don't pay rent yet.",
    ],
)
def perfect_up_to_now(doc: Doc) -> Iterator[Edit]:
    for clause in clauses(doc):
        verb, have = clause.verb, present("have", likeliest(clause.person, clause.head))
        rest = list(g.words_after(verb, 8))
        last = rest[-1].lower_ if rest and not any(g.is_finite(t) for t in rest[2:]) else ""
        if last == "yet" and verb.lower_ in ("do", "does") and g.is_negated(verb):
            base = g.base_of(word_at(verb, 2))
            is_habit = base in ("eat", "watch", "pay", "buy") and tag_at(verb, 3).startswith("NN")
            if base in _ACHIEVEMENTS and (not is_habit or word_at(verb, 3) in ("breakfast", "lunch", "dinner")):
                fix = f"{g.negative(have)} {g.inflect(base, 'VBN')}"
                yield replace(g.through(verb, verb.nbor(2)), fix, f"yet 表示到现在还没有，要用现在完成时 {fix}")
        elif last == "yet" and verb.lower_ == "did" and g.is_negated(verb) and _is_past_form(verb.nbor(2)):
            fix = f"{g.negative(have)} {g.inflect(g.base_of(word_at(verb, 2)), 'VBN')}"
            yield replace(g.through(verb, verb.nbor(2)), fix, f"yet 表示到现在还没有，要用现在完成时 {fix}")
        elif last == "before" and word_at(verb, -1) == "never" and verb.lower_ in _EXPERIENCES:
            fix = f"{have} never {'been' if verb.lower_ == 'go' else g.inflect(verb.lower_, 'VBN')}"
            yield replace(g.through(verb.nbor(-1), verb), fix, f"说“以前从没……过”用现在完成时 {fix}")
    for question in questions(doc):
        do, asked = question.auxiliary, question.verb
        if do.lower_ != "do" or asked is None or (word_at(do, -2), word_at(do, -1)) != ("how", "long"):
            continue
        so_far = asked.lower_ == "know" or (asked.lower_ in ("live", "learn") and not g.ends_phrase(asked))
        if so_far and question.subject.text == "you" and asked.i == question.subject.end:
            fix = f"have you {g.inflect(asked.lower_, 'VBN')}"
            yield replace(g.through(do, asked), fix, f"问“到现在多久了”用现在完成时 {fix}")


def _is_past_form(verb: Token) -> bool:
    return g.has_form(verb.lower_, "VBN") and not g.is_base(verb.lower_)
