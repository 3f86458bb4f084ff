"""Cuts plain text into words. The rules use spaCy's tokens instead."""

import re

_LETTER = "A-Za-zÀ-ÖØ-öø-ɏ"
# Letters alone, with their apostrophes: "don't", and two words in "well-known".
SPELT_WORD = re.compile(rf"[{_LETTER}]+(?:['’][A-Za-z]+)*")
# As a learner counts them: "well-known" and "20-year-old" are one each.
WORD = re.compile(rf"[{_LETTER}0-9]+(?:['’-][{_LETTER}0-9]+)*")
_RUN = re.compile(r"[^\W_]+")
_LOWER_WORD = re.compile(r"[a-z0-9]+(?:'[a-z]+)?")


def letter_runs(text: str) -> list[str]:
    """Runs of letters and digits of any script, in lower case: a text without its punctuation."""
    return _RUN.findall(text.lower())


def lower_words(text: str) -> list[str]:
    """English words and numbers in lower case, with straight apostrophes."""
    return _LOWER_WORD.findall(text.lower().replace("’", "'"))
