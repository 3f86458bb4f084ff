"""Reads off, from a sentence put wholly into English, what stands in the place of each Chinese part."""

import re
from dataclasses import dataclass

from coach.text.diff import changes, words_of
from coach.text.language import CHINESE, GLUE_WORDS

_MOST_ENGLISH_REPLACED = 4  # words of the learner's own, beside the Chinese
_MOST_WORDS_BETWEEN = 3
_FULL_WIDTH = str.maketrans("，。！？；：、", ",.!?;:,")
_SENTENCE_END = re.compile(r"(?<!\.\w)[.!?](?= |[^ -~])")
_MARKS = " ,.!?;:"


@dataclass(frozen=True)
class Replacement:
    start: int
    span: str
    english: str


def replacements(mixed: str, english: str) -> list[Replacement]:
    """Only the changes that the Chinese needs. The learner's own mistakes are left for the checker to find and count.

    A span takes in the neighbours that change with it: "am 感冒" becomes "have a cold".
    """
    old, new = _comparable(mixed), _comparable(english)
    spans = [(*change.old, *change.new) for change in changes(old, new)]
    found: list[Replacement] = []
    for index, (start, end, first, last) in enumerate(spans):
        if not CHINESE.search(old[start:end]):
            continue
        if index + 1 < len(spans) and _completes(old, new, end, spans[index + 1]):
            _, end, _, last = spans[index + 1]
        span, fix = mixed[start:end].rstrip(_MARKS + "，。！？"), english[first:last].rstrip(_MARKS)
        if not _SENTENCE_END.search(old[start : start + len(span)]):  # what follows is the model talking on
            fix = _SENTENCE_END.split(fix)[0]
        if words_of(fix) and len(words_of(CHINESE.sub(" ", span))) <= _MOST_ENGLISH_REPLACED:
            found.append(Replacement(start, span, fix))
    return found


def _completes(old: str, new: str, end: int, change: tuple[int, int, int, int]) -> bool:
    """Whether the next change only adds the rest of this one: "报销 my fare" is "get my fare reimbursed"."""
    start, stop, first, last = change
    between = old[end:start]
    is_near = len(words_of(between)) <= _MOST_WORDS_BETWEEN and not re.search("[,.!?;]", between)
    return is_near and not words_of(old[start:stop]) and not GLUE_WORDS.issuperset(words_of(new[first:last]))


def _comparable(text: str) -> str:
    """Of the same length, without the differences of case and width."""
    return re.sub("[A-Z]", lambda letter: letter[0].lower(), text).translate(_FULL_WIDTH)
