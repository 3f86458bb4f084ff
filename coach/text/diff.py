"""Finds the word-level differences between two texts."""

import re
from dataclasses import dataclass

from rapidfuzz.distance import Indel

from coach.text.language import CHINESE
from coach.text.plain import plain
from coach.text.words import WORD, letter_runs

_TOKEN = re.compile(rf"{CHINESE.pattern}|{WORD.pattern}|\S")


@dataclass(frozen=True)
class Change:
    """Character ranges in the old text and in the new. An insertion or a deletion has an empty one."""

    old: tuple[int, int]
    new: tuple[int, int]


def changes(old: str, new: str) -> list[Change]:
    before, after = list(_TOKEN.finditer(old)), list(_TOKEN.finditer(new))
    found, i, j = [], 0, 0
    for block in Indel.opcodes(_keys(before), _keys(after)).as_matching_blocks():
        if block.a > i or block.b > j:
            found.append(Change(_range(before, i, block.a), _range(after, j, block.b)))
        i, j = block.a + block.size, block.b + block.size
    return found


def _keys(tokens: list[re.Match[str]]) -> list[str]:
    return [token[0].replace("’", "'") for token in tokens]


def _range(tokens: list[re.Match[str]], first: int, stop: int) -> tuple[int, int]:
    if first < stop:
        return tokens[first].start(), tokens[stop - 1].end()
    gap = tokens[first - 1].end() if first else 0
    return gap, gap


def words_of(text: str) -> list[str]:
    """The words of a text, without case, punctuation or apostrophes."""
    return letter_runs(plain(text).replace("'", ""))
