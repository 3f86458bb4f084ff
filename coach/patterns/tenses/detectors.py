"""Detects right uses of tense and aspect."""

from spacy.tokens import Token

from coach.english.parse import auxiliaries, child, has_main_clause, has_subject, is_denied, is_question
from coach.english.words import word_at, word_set
from coach.patterns.detector import detects

_STATIVE = word_set("know belong own want need understand believe mean seem prefer contain")
_WILL, _WOULD = word_set("will wo 'll"), word_set("would 'd could")


def _is_perfect(verb: Token) -> bool:
    has_have = any(below.dep_ == "aux" and below.lower_ in ("have", "has", "'ve") for below in verb.children)
    return verb.tag_ == "VBN" and has_have and verb.lower_ != "got" and all(b.tag_ != "MD" for b in verb.children)


def _is_simple_past(verb: Token) -> bool:
    main = verb.head if verb.dep_ in ("aux", "auxpass") else verb
    is_formula = verb.lower_ == "got" and word_at(verb, 1) == "it"
    return verb.tag_ == "VBD" and has_subject(main) and not is_formula and "have" not in auxiliaries(verb)


@detects(
    "past-tense verb-tense",
    at="VBD",
    uses=["Yesterday I went to the park.", "It was cold.", "I didn't sleep well."],
    lacks=["I go to the park.", "I am tired.", "Got it.", "I have finished."],
)
def past(verb: Token) -> bool:
    return _is_simple_past(verb)


@detects(
    "perfect-with-past-time",
    at="yesterday ago last",
    uses=["I met him two days ago.", "We moved here last year.", "She called yesterday."],
    lacks=["I met him.", "This is the last bus.", "I have been here since last year.", "I ate the last egg."],
)
def past_with_time(time: Token) -> bool:
    if time.lower_ == "last" and time.head.dep_ != "npadvmod":
        return False
    verb = next((above for above in time.ancestors if above.pos_ in ("VERB", "AUX")), None)
    return verb is not None and (_is_simple_past(verb) or "did" in auxiliaries(verb))


@detects(
    "present-perfect",
    at="VBN",
    uses=["I have lived here for years.", "She has never been to Tibet.", "I've been waiting since noon."],
    lacks=["I have a dog.", "I lived there.", "I've got a cold.", "It was built in 1990."],
)
def present_perfect(verb: Token) -> bool:
    if verb.lower_ == "been" and verb.dep_ in ("aux", "auxpass"):
        return not {"have", "has"}.isdisjoint(auxiliaries(verb.head))
    return _is_perfect(verb)


@detects(
    "ever-in-statement",
    at="VBN",
    uses=["I have been to Paris.", "I have seen that film twice.", "We have tried it before."],
    lacks=["Have you ever been to Paris?", "I have lived here for years.", "I have never been to Paris."],
)
def experience(verb: Token) -> bool:
    is_past_event = verb.lower_ == "been" and word_at(verb, 1) == "to"
    is_counted = any(word.lower_ in ("before", "once", "twice", "times") for word in verb.subtree)
    return _is_perfect(verb) and (is_past_event or is_counted) and not is_denied(verb) and not is_question(verb)


@detects(
    "stative-progressive",
    at="VBP VBZ",
    uses=["I know the answer.", "This bag belongs to me."],
    lacks=["I am reading.", "I play tennis.", "I know."],
)
def stative(verb: Token) -> bool:
    return verb.lemma_ in _STATIVE and has_subject(verb) and child(verb, "dobj", "prep", "ccomp", "xcomp") is not None


@detects(
    "unreal-conditional",
    at="if",
    uses=["If I had more time, I would travel.", "I would go if I were you."],
    lacks=["If it rains, I will stay home.", "I would like some tea.", "I asked if he was ill."],
)
def unreal(marker: Token) -> bool:
    clause = marker.head
    is_past = clause.tag_ == "VBD" or not {"had", "did", "could", "were"}.isdisjoint(auxiliaries(clause))
    return has_main_clause(marker) and is_past and not _WOULD.isdisjoint(auxiliaries(clause.head))


@detects(
    "will-in-time-clause",
    at="if when before after until unless once as",
    uses=["If it rains, I will stay home.", "I'll call you when I get home."],
    lacks=["I will stay home.", "When I was ten, I had a cat.", "When will you come?", "I read when I am free."],
)
def present_for_future(marker: Token) -> bool:
    clause = marker.head
    if clause.dep_ != "advcl" or (marker.lower_ == "as" and word_at(marker, -1) != "soon"):
        return False
    is_present = clause.tag_ in ("VBP", "VBZ") or not {"do", "does"}.isdisjoint(auxiliaries(clause))
    return is_present and any(not _WILL.isdisjoint(auxiliaries(above)) for above in clause.ancestors)
