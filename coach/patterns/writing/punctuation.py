"""Finds full-width and badly spaced punctuation. It reads the text as typed, which the parse no longer shows."""

import re
from collections.abc import Iterator, Sequence

from coach.english.passage import Passage
from coach.text.language import CHINESE
from coach.text.plain import plain
from domain.findings import Category, Finding, Severity

_FULL_WIDTH = re.compile(r"(?<![A-Za-z0-9])([A-Za-z0-9]+) *([，。！？；：、]+) *")
_SPACE_BEFORE = re.compile(r"(?<![A-Za-z])([A-Za-z]+) +,(?!,) ?")
# Two real words: not 1,000, a,b,c or a list in code.
_NO_SPACE_AFTER = re.compile(r"(?<![\w,(\[{=])([A-Za-z]{2,}),(?=(?:[A-Za-z]{2,}|[Iia])(?![\w,)\]}=]))")
_CONFIDENCE = 0.5


class PunctuationSource:
    def find(self, passages: Sequence[Passage]) -> list[list[Finding]]:
        return [[*_full_width(passage.text), *_spacing(passage.text)] for passage in passages]


def _full_width(text: str) -> Iterator[Finding]:
    if CHINESE.search(text):  # the keyboard was rightly in Chinese
        return
    for match in _FULL_WIDTH.finditer(text):
        word, marks = match.groups()
        following = text[match.end() :][:1]
        is_in_number = word[-1].isdigit() and following.isdigit() and marks in "：。"
        space = " " if following.isalnum() and not is_in_number else " " * match[0].endswith(" ")
        reason = f"“{marks}”是中文标点，英文里要用半角的“{plain(marks)}”"
        yield _finding(match, word + plain(marks) + space, "full-width-punctuation", reason)


def _spacing(text: str) -> Iterator[Finding]:
    for match in _SPACE_BEFORE.finditer(text):
        fix = f"{match[1]}, " if text[match.end() :].strip() else f"{match[1]},"
        yield _finding(match, fix, "comma-spacing", f"逗号要紧跟 {match[1]}，空格放在逗号后面")
    for match in _NO_SPACE_AFTER.finditer(text):
        yield _finding(match, f"{match[1]}, ", "comma-spacing", f"{match[1]} 后的逗号后面要空一格")


def _finding(match: re.Match[str], fix: str, pattern: str, reason: str) -> Finding:
    return Finding(match.start(), match[0], fix, Category.PUNCTUATION, pattern, Severity.MINOR, _CONFIDENCE, reason)
