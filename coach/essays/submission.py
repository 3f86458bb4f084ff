"""From what was sent to the sentences to mark, or the reason why it is no essay."""

import re
from dataclasses import dataclass
from itertools import chain
from typing import Literal

from coach.assessment.cefr.writing import paragraphs_of_writing
from coach.assessment.vocabulary.common_words import is_common_word
from coach.essays.style import count_words
from coach.text.decoding import split_lines
from coach.text.language import CHINESE, english_words

FEWEST_WORDS, MOST_WORDS = 30, 800
_MOST_SENTENCES = 120
_CHARACTERS_A_WORD = 2  # of Chinese, for comparing its amount with that of English
_LEAST_ENGLISH = 0.6
_LONGEST_TASK = 1000
_TASK_LABEL = re.compile(r"\s*(?:(?:作文)?题目|要求|directions|topic|question|task|prompt)\s?[:：]", re.IGNORECASE)


@dataclass(frozen=True)
class Submission:
    paragraphs: list[list[str]]
    task: str  # the learner's own, if they pasted it with the essay

    @property
    def sentences(self) -> list[str]:
        return list(chain(*self.paragraphs))

    @property
    def text(self) -> str:
        return "\n\n".join(" ".join(paragraph) for paragraph in self.paragraphs)


@dataclass(frozen=True)
class NoEssay:
    why: Literal["chinese", "short", "long", "not prose"]
    words: int


def read_submission(text: str) -> Submission | NoEssay:
    """A line that is labelled as the task is not marked, nor is a sentence that is mostly Chinese."""
    lines = split_lines(text)
    task = "\n".join(line.strip() for line in lines if _TASK_LABEL.match(line))
    body = "\n".join(line for line in lines if not _TASK_LABEL.match(line))
    if (words := count_words(body)) > MOST_WORDS:
        return NoEssay("long", words)
    paragraphs = [list(filter(_is_english, paragraph)) for paragraph in paragraphs_of_writing(body)]
    found = Submission([paragraph for paragraph in paragraphs if paragraph], task[:_LONGEST_TASK])
    if (words := count_words(found.text)) < FEWEST_WORDS:
        return NoEssay("short" if _is_english(body) or not CHINESE.search(body) else "chinese", words)
    spelt = english_words(found.text.lower())
    if sum(map(is_common_word, spelt)) < _LEAST_ENGLISH * words or len(found.sentences) > _MOST_SENTENCES:
        return NoEssay("not prose", words)
    return found


def _is_english(text: str) -> bool:
    return _CHARACTERS_A_WORD * len(english_words(text)) > sum(map(len, CHINESE.findall(text)))
