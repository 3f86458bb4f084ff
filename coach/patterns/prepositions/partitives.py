"""Finds a missing "of" between a part and its whole, which Mandarin joins with nothing."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english.edits import Edit, replace
from coach.english.grammar import base_of
from coach.english.nominals import MASS, PEOPLE, POSSESSIVES, head_after, is_hyphenated, singular_of
from coach.english.predicates import opens_sentence
from coach.english.words import word_at, word_set
from coach.patterns.rule import rule

_PARTS = word_set("one two three some many most several none each")
_AFTER_A_BIT = MASS - word_set("fun light love waste rest change experience english chinese")


@rule(
    "missing-preposition",
    wrong={
        "One my friend is a doctor.": "One of my friends is a doctor.",
        "Some his classmates came too.": "Some of his classmates came too.",
        "I went there with two my colleagues.": "I went there with two of my colleagues.",
        "Yesterday many my friends called me.": "Yesterday many of my friends called me.",
    },
    right=[
        "It is the one my friend bought.",
        "I want a bike. One my sister can ride too.",
        "At two my friends left.",
        "I have two sisters, one my twin.",
        "To some my friends seem rude.",
        "All my friends came.",
    ],
)
def part_without_of(doc: Doc) -> Iterator[Edit]:
    for part in doc[:-2]:
        if part.lower_ not in _PARTS or word_at(part, 1) not in POSSESSIVES or is_hyphenated(part):
            continue
        noun = head_after(part.nbor())
        if noun is None or (singular_of(noun.lower_) or noun.lower_) not in PEOPLE or not _is_a_part(part, noun):
            continue
        yield replace(part, f"{part.text} of", f"{part.lower_} 和 {word_at(part, 1)} 之间要加 of")


def _is_a_part(part: Token, noun: Token) -> bool:
    """Rather than a thing with a relative clause: "one my sister can ride"."""
    if word_at(part, -1) == "with":
        return part.lower_ != "one" or word_at(noun, 1) in ("", ".", "!")
    is_subject = part.lower_ != "one" or word_at(noun, 1) in ("is", "was", "works", "lives", "told", "said", "asked")
    return opens_sentence(part) and is_subject


@rule(
    "missing-preposition",
    wrong={
        "I have a bit free time today.": "I have a bit of free time today.",
        "Add a little bit salt.": "Add a little bit of salt.",
        "I need a bit help.": "I need a bit of help.",
    },
    right=["It is a bit time consuming.", "I need a bit more time.", "It was a bit fun.", "I have a bit less work."],
)
def bit_without_of(doc: Doc) -> Iterator[Edit]:
    for bit in doc[2:]:
        if bit.lower_ != "bit":
            continue
        lead = -2 if word_at(bit, -1) == "little" else -1
        verb = base_of(word_at(bit, lead - 1))
        if word_at(bit, lead) != "a" or verb not in ("have", "need", "add", "want", "drink", "eat", "spend", "save"):
            continue
        noun = head_after(bit)
        if noun is not None and noun.lower_ in _AFTER_A_BIT and word_at(bit, 1) in (noun.lower_, "free", "spare"):
            yield replace(bit, f"{bit.text} of", f"a bit 后面接名词 {noun.text} 时要加 of")
