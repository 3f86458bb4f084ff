"""Detects right uses of pronouns."""

from spacy.tokens import Token

from coach.english.nominals import word_class
from coach.english.parse import NOUN_TAGS, child
from coach.patterns.detector import detects

_MALE, _FEMALE = word_class("male"), word_class("female")
_FARTHEST_ANTECEDENT = 30


def _earlier(word: Token) -> list[Token]:
    return list(word.doc[max(word.i - _FARTHEST_ANTECEDENT, 0) : word.i])


@detects(
    "he-she",
    at="he him his she her",
    uses=["My mother is a teacher and she works hard.", "My uncle lives alone. His house is big."],
    lacks=["She is nice.", "My mother is a teacher.", "My mother says he is late."],
)
def gender(pronoun: Token) -> bool:
    """Detects a "he" or "she" that fits a person named earlier in the message: nothing else shows it is right."""
    same = _MALE if pronoun.lower_ in ("he", "him", "his") else _FEMALE
    return any(word.lower_ in same for word in _earlier(pronoun))


@detects(
    "pronoun-case",
    at="him her us them",
    uses=["I went there with her.", "They invited us."],
    lacks=["I like it.", "Her name is Lily.", "Thank you."],
)
def object_pronoun(pronoun: Token) -> bool:
    return pronoun.dep_ in ("dobj", "pobj", "dative")


@detects(
    "pronoun-choice",
    at="they them",
    uses=["I like dogs because they are friendly."],
    lacks=["They are friendly.", "It is cold today."],
)
def plural_reference(pronoun: Token) -> bool:
    return any(word.tag_ == "NNS" for word in _earlier(pronoun))


@detects(
    "reflexive",
    at="myself yourself himself herself itself ourselves yourselves themselves",
    uses=["We enjoyed ourselves.", "I did it by myself."],
    lacks=["We enjoyed the party.", "She saw me."],
)
def reflexive(pronoun: Token) -> bool:
    return pronoun.dep_ != "ROOT"


@detects(
    "relative-pronoun",
    at="who which that whose whom",
    uses=["I have a friend who keeps bees.", "This is the book that I like."],
    lacks=["Who is that?", "I think that it is fine."],
)
def relative(pronoun: Token) -> bool:
    clause = pronoun.head.head if pronoun.lower_ == "whose" else pronoun.head
    return pronoun.tag_.startswith("W") and clause.dep_ == "relcl"


@detects(
    "doubled-subject",
    at=":nsubj",
    uses=["My mother is a doctor.", "My parents live in Wuhan."],
    lacks=["She is a doctor.", "I love my mother.", "My name is Lily."],
)
def noun_subject(noun: Token) -> bool:
    is_known = child(noun, "poss", "det") is not None and noun.lower_ != "name"
    return noun.tag_ in NOUN_TAGS and is_known and noun.i < noun.head.i
