"""Finds the word-level differences between two texts."""

import re
from dataclasses import dataclass

from rapidfuzz.distance import Indel

from coach.text.language import CHINESE
from coach.text.plain import plain
from coach.text.words import WORD, letter_runs

Range = tuple[int, int]

_TOKEN = re.compile(rf"{CHINESE.pattern}|{WORD.pattern}|\S")


@dataclass(frozen=True)
class Change:
    """Character ranges in the old text and in the new. An insertion or a deletion has an empty one."""

    old: Range
    new: Range


def changes(old: str, new: str) -> list[Change]:
    before, after = list(_TOKEN.finditer(old)), list(_TOKEN.finditer(new))
    found, i, j = [], 0, 0
    for block in Indel.opcodes(_keys(before), _keys(after)).as_matching_blocks():
        if block.a > i or block.b > j:
            found.append(Change(_range(before, i, block.a), _range(after, j, block.b)))
        i, j = block.a + block.size, block.b + block.size
    return found


def carried(place: Range, old: str, new: str) -> Range:
    """The part of `new` that stands for `place` in `old`, with any change that touches it."""
    if old == new:
        return place
    (start, end), shift = place, 0
    first: int | None = None
    last: int | None = None
    for change in changes(old, new):
        (old_start, old_end), (new_start, new_end) = change.old, change.new
        is_insertion = old_start == old_end
        if old_start > end or (old_start == end and not is_insertion):
            break
        touches = start - 1 <= old_start if is_insertion else start < old_end
        if first is None and touches:
            first = new_start if old_start <= start else start + shift
        shift = new_end - old_end
        last = new_end if touches and old_end >= end else None
    first, last = start + shift if first is None else first, end + shift if last is None else last
    part = new[max(first, 0) : max(last, first, 0)]
    first = max(first, 0) + len(part) - len(part.lstrip())
    return first, first + len(part.strip())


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
