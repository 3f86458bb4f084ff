"""Finds an 's that is left out after an owner, or put in a plural."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english.edits import Edit, replace
from coach.english.nominals import FEMALE, MALE, NUMBER_WORDS, POSSESSIVES, ends_clause, opens_clause, plural_of
from coach.english.words import tag_at, word_at, word_set
from coach.patterns.rule import rule
from domain.findings import Severity

_OWNERS = MALE | FEMALE | word_set("friend roommate classmate colleague cousin boss teacher neighbor neighbour parents")
_OWNED = word_set(
    """name birthday house home car phone room job wedding office bike computer laptop bag hometown advice idea opinion
    health voice hair face apartment flat dog cat family husband wife son daughter mother father brother sister
    cooking money book place boyfriend girlfriend shop restaurant company favorite favourite"""
)
_TWO_OBJECTS = word_set(
    """give send buy show tell lend owe bring get make teach offer ask call take drive walk find let help see watch
    hear pay"""
)


@rule(
    "possessive",
    wrong={
        "My sister name is Lily.": "My sister's name is Lily.",
        "I went to my friend house.": "I went to my friend's house.",
        "Today is my mother birthday.": "Today is my mother's birthday.",
    },
    right=[
        "I gave my brother money.",
        "I drove my friend home.",
        "It is our sister company.",
        "Is your mother home?",
        "My parents phone me daily.",
        "I found my mother cooking.",
    ],
)
def owner_without_s(doc: Doc) -> Iterator[Edit]:
    for owner in doc[1:-1]:
        owned = owner.nbor()
        if owner.lower_ in _OWNERS and owned.text in _OWNED and word_at(owner, -1) in POSSESSIVES and _owns(owner):
            fix = f"{owner.text}'" if owner.lower_ == "parents" else f"{owner.text}'s"
            yield replace(owner, fix, f"表示“{owner.text} 的 {owned.text}”要用所有格 {fix}")


def _owns(owner: Token) -> bool:
    determiner, owned = owner.nbor(-1), owner.nbor()
    if owned.lower_ == "company" and owner.lower_ in FEMALE:
        return False
    if opens_clause(determiner):
        return word_at(owned, 1) in ("is", "was", "has") or owned.lower_ in ("favourite", "favorite")
    before = determiner.nbor(-1)
    if owned.lower_ == "home":
        return before.lower_ in ("at", "in", "to")
    if owned.lower_ == "cooking":
        return before.lower_ == "miss"
    is_whole_phrase = owner.head == owned and owned.dep_ != "compound" and word_at(owned, 1) not in ("and", ",")
    return is_whole_phrase and owned.pos_ in ("NOUN", "PROPN") and before.lemma_ not in _TWO_OBJECTS


@rule(
    "plural-noun",
    Severity.MINOR,
    wrong={"I bought three apple's.": "I bought three apples."},
    right=["I got two A's.", "It is two week's pay.", "Many people's homes are small."],
)
def apostrophe_in_plural(doc: Doc) -> Iterator[Edit]:
    for mark in doc[2:]:
        if mark.lower_ != "'s" or not (word_at(mark, -2) in NUMBER_WORDS or word_at(mark, -2) in ("many", "several")):
            continue
        noun = mark.nbor(-1)
        owns_nothing = ends_clause(mark) or tag_at(mark, 1) in ("IN", "VBP")
        if noun.is_lower and len(noun) > 2 and owns_nothing and (plural := plural_of(noun.lower_)):
            yield replace(doc[noun.i : mark.i + 1], plural, f"复数不用撇号，直接写 {plural}")
