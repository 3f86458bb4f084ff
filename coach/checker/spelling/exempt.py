"""Recognises strings that no dictionary has, and that are still no spelling mistake."""

import re

from coach.lexicon.pinyin import is_pinyin
from coach.lexicon.speller import Speller

_NOISE = re.compile(r"[ab]?(h+[aeio]+){2,}h*|l+(o+l+)+z?|(xo)+|[aeou]+h+|h+m+|[^aeiouy]+")
_STRETCHED = re.compile(r"(.)\1\1")
# Not l, s, f or t: "carefull" and "focuss" are slips.
_DRAWN_OUT_END = re.compile(r"([aeiouyhkwm])\1$")
_FOREIGN_ENDING = re.compile(r"(?<=...[^aeiou])([aiou])s?$")
# Each is one cheap slip from a commoner word, so frequency alone would "correct" it.
_JARGON = frozenset(
    "accessor dict memoization memoized memoize jupyter rustc upsert logit readline pickler zoomie".split()
)
_PREFIXES = "un|re|pre|non|anti|over|under|mis|co|de|sub|super|multi|micro|mini|mega|auto|semi|post|out|cyber|bio|eco|e"
_SUFFIXES = "s|es|ed|d|ing|er|ers|r|y|ish|ness|less|like|able|ly|wise|ify|ize|ful"


def is_jargon(word: str) -> bool:
    return word in _JARGON or word.removesuffix("s") in _JARGON


def is_playful(word: str, speller: Speller) -> bool:
    """Whether the word is laughter, stretched (sooo, heyy), short of its g (nothin) or has no vowel."""
    if _NOISE.fullmatch(word) or _STRETCHED.search(word):
        return True
    if _DRAWN_OUT_END.search(word) and speller.is_word(word[:-1]):
        return True
    return word.endswith("in") and speller.is_word(f"{word}g")


def is_romanised(word: str) -> bool:
    """Whether the word is pinyin, perhaps with an English plural: hutongs."""
    return is_pinyin(word) or (len(word) > 5 and is_pinyin(word.removesuffix("s")))


def is_borrowed(word: str, nearest: str) -> bool:
    """Whether the word looks like a loan (melodica, americanos): few English words end in a, i, o or u."""
    ending = _FOREIGN_ENDING.search(word)
    return ending is not None and not nearest.removesuffix("s").endswith((ending[1], "y"))


def is_coined(word: str, speller: Speller) -> bool:
    """Whether the word is built from known parts, as new and technical words are: rewatch, debuggable, dishcloth."""
    stems = [match[1] for affix in _PREFIXES.split("|") if (match := re.fullmatch(f"{affix}(.{{4,}})", word))]
    stems += [word.removesuffix(affix) for affix in _SUFFIXES.split("|") if word.endswith(affix)]
    if any(len(stem) > 3 and speller.is_word(stem) for stem in stems):
        return True
    halves = ((word[:cut], word[cut:]) for cut in range(4, len(word) - 3))
    return any(all(speller.is_word(half) and speller.zipf(half) > 3.5 for half in pair) for pair in halves)
