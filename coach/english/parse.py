"""Answers small questions about a parse, for the detectors."""

from spacy.tokens import Token

from coach.english.grammar import NOT, WH_WORDS, closing_mark, spelled

SUBJECTS = ("nsubj", "nsubjpass")
NOUN_TAGS = ("NN", "NNS", "NNP", "NNPS")


def child(token: Token, *labels: str) -> Token | None:
    return next((below for below in token.children if below.dep_ in labels), None)


def auxiliaries(verb: Token) -> list[str]:
    return [spelled(below) for below in verb.children if below.dep_ in ("aux", "auxpass")]


def subject(verb: Token) -> Token | None:
    """The verb's subject: its own, or the one that it shares with the verb before "and"."""
    own = child(verb, *SUBJECTS)
    return subject(verb.head) if own is None and verb.dep_ == "conj" else own


def has_subject(verb: Token) -> bool:
    return subject(verb) is not None


def is_lexical(verb: Token) -> bool:
    return verb.pos_ == "VERB" and verb.lemma_ != "be" and verb.dep_ not in ("aux", "auxpass")


def is_denied(verb: Token) -> bool:
    return any(below.lower_ in NOT or below.lower_ == "never" for below in verb.children)


def is_infinitive(verb: Token) -> bool:
    return verb.tag_ == "VB" and "to" in auxiliaries(verb)


def is_question(token: Token) -> bool:
    return "?" in closing_mark(token) or token.sent[0].lower_ in WH_WORDS


def has_main_clause(marker: Token) -> bool:
    """Whether the clause that "because" or "although" opens hangs on another, which is more than "I think"."""
    clause = marker.head
    return marker.dep_ == "mark" and clause.dep_ == "advcl" and has_subject(clause.head)


def modifies_noun(word: Token) -> bool:
    return word.dep_ in ("det", "amod") and word.head.tag_ in NOUN_TAGS and word.head.i > word.i
