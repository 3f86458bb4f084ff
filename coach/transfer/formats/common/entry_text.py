"""Classifies a piece of text: English or Chinese, a word or a sentence."""

import re

from coach.text.language import CHINESE, GLUE_WORDS
from domain.cards import CardType

LONGEST_LINE = 1000

_OTHER_SCRIPT = re.compile("[\u0400-\u04d8\u0590-\u06ff\u0e00-\u0e7f\u3041-\u30fa\uac00-\ud7af]{2}|[\u3041-\u3096]")
_LETTER = re.compile("[A-Za-z]")
_WITHOUT_LETTERS = re.compile(r"[=+@-].{0,9}?\d|24/7")
_SUBJECTS = frozenset("i you he she it we they there this that how what where why who".split())
_PATTERN = re.compile(r"\b(?:doing|to do)\b(?: sth\.?)?$| \+ ")


def has_chinese(text: str) -> bool:
    return bool(CHINESE.search(text)) and not is_other_language(text)


def is_other_language(text: str) -> bool:
    return bool(_OTHER_SCRIPT.search(text))


def is_english(text: str) -> bool:
    """Whether the text is English. What a spreadsheet would take for a formula counts too, as a learner's own text."""
    is_text = _LETTER.search(text) or _WITHOUT_LETTERS.match(text)
    return bool(is_text) and not CHINESE.search(text) and not is_other_language(text)


def is_sentence(english: str) -> bool:
    words = english.lower().split()
    if len(words) < 2 or (len(words) < 8 and words[-1] in ("sb.", "sth.", "etc.")):
        return False
    if english.rstrip("\"'”’").endswith((".", "!", "?")) and not english.endswith("..."):
        return len(words) > 2 or not GLUE_WORDS.isdisjoint(words) or english[0].isupper()
    return len(words) > 7 or (len(words) > 2 and re.split("['’]", words[0])[0] in _SUBJECTS)


def type_of(english: str) -> CardType:
    if is_sentence(english):
        return CardType.SENTENCE
    return CardType.USAGE if " " in english and _PATTERN.search(english) else CardType.WORD
