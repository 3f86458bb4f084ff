"""Detects right uses of capitals, punctuation and full spellings."""

import re

from spacy.tokens import Token

from coach.english.grammar import MONTHS, WEEKDAYS
from coach.english.nominals import NATIONALITIES
from coach.english.parse import SUBJECTS, child, has_subject
from coach.english.words import tag_at, word_at
from coach.patterns.detector import detects

_NAMES = WEEKDAYS | MONTHS | {name.lower() for pair in NATIONALITIES.items() for name in pair}
_CHAT_SPELLING = re.compile(r"\b(?:gonna|wanna|gotta|u|ur|r|pls|plz|thx|cuz|coz|dunno|kinda)\b", re.IGNORECASE)


def _is_mid_sentence(word: Token) -> bool:
    """A phone puts the first capital by itself."""
    return not word.is_sent_start and word.i > 0 and word_at(word, -1) not in (".", "!", "?")


def _is_spaced(mark: Token) -> bool:
    return mark.i > 0 and not mark.nbor(-1).whitespace_ and mark.whitespace_ == " " and word_at(mark, 1).isalpha()


@detects(
    "capital-i",
    at="i",
    uses=["Yes, I like it.", "Tom and I are friends."],
    lacks=["I like it.", "Yes, i like it.", "Yes, I like it and i want it."],
)
def capital_i(word: Token) -> bool:
    return word.text == "I" and _is_mid_sentence(word) and all(other.text != "i" for other in word.doc)


@detects(
    "capital-name",
    at=" ".join(_NAMES),
    uses=["I am learning English.", "See you on Monday."],
    lacks=["I am learning english.", "May I come in?", "I like tea."],
)
def capital_name(word: Token) -> bool:
    return word.is_title and _is_mid_sentence(word)


@detects(
    "missing-apostrophe",
    at="n't 's 'm 're 've 'll",
    uses=["I don't mind.", "I think it's fine."],
    lacks=["I dont mind.", "I do not mind."],
)
def apostrophe(clitic: Token) -> bool:
    return clitic.tag_ != "POS"


@detects(
    "comma-splice",
    at=". and but so",
    uses=["My sister is a nurse. She works at night.", "I like tea, but he likes coffee."],
    lacks=["I like tea and coffee.", "I like tea.", "Hello. I like tea."],
)
def two_clauses(joint: Token) -> bool:
    if joint.text == ".":
        is_followed = joint.i + 1 < len(joint.doc) and joint.nbor().is_sent_start
        return bool(is_followed) and has_subject(joint.sent.root) and has_subject(joint.nbor().sent.root)
    second = child(joint.head, "conj") if joint.dep_ == "cc" else None
    return second is not None and has_subject(joint.head) and child(second, *SUBJECTS) is not None


@detects(
    "comma-spacing",
    at=",",
    uses=["Yes, please."],
    lacks=["Yes,please.", "Yes , please.", "It costs 1,000 yuan.", "Yes please."],
)
def spaced_comma(comma: Token) -> bool:
    return comma.text == "," and _is_spaced(comma)


@detects(
    "full-width-punctuation",
    at=", . ? !",
    uses=["Yes, please.", "Really? That is great."],
    lacks=["Yes,please", "Yes please", "I like tea."],
)
def half_width_mark(mark: Token) -> bool:
    """Detects a half-width mark by the space after it, since the parse shows every mark as half-width."""
    return _is_spaced(mark)


@detects(
    "chat-spelling",
    at="going want wants",
    uses=["I am going to call him.", "I want to go."],
    lacks=["I'm gonna call him.", "I want to go, do u?", "I am going to Wuhan."],
)
def in_full(verb: Token) -> bool:
    return word_at(verb, 1) == "to" and tag_at(verb, 2) == "VB" and not _CHAT_SPELLING.search(verb.doc.text)
