"""Each exam's kinds of essay: their length, their tasks, and their scale of marks."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np
from pydantic import TypeAdapter

from coach.text import data_files
from coach.text.words import lower_words
from domain.essays import SetTask

_LEVELS = range(1, 7)
_MARGIN = 0.4  # levels on either side
_ALMOST_LONG_ENOUGH = 0.9
_LEVELS_LOST = 3  # by an essay with none of the words that were asked for, and in proportion by a short one
_FEWEST_CUES = 2


@dataclass(frozen=True)
class Task:
    text: str
    cues: str  # beginnings of words that an answer is likely to use

    def is_cue(self, word: str) -> bool:
        return word.startswith(tuple(self.cues.split()))

    def is_answered_by(self, essay: str) -> bool:
        """Whether the essay is on its subject. Whether it does what was asked, code cannot tell."""
        words = set(lower_words(essay))
        return sum(any(word.startswith(cue) for word in words) for cue in self.cues.split()) >= _FEWEST_CUES


@dataclass(frozen=True)
class Form:
    exam: str
    name: str
    minutes: int
    fewest_words: int
    full_marks: int
    marks: tuple[float, ...]  # at A1 … C2
    directions: str  # with {} for a task's text
    tasks: tuple[Task, ...]
    most_words: int | None = None
    mark_step: float = 1
    fewest_paragraphs: int = 3

    def band(self, level: float, words: int) -> tuple[float, float]:
        """The range of marks for language at this level."""
        level -= _LEVELS_LOST * max(_ALMOST_LONG_ENOUGH - words / self.fewest_words, 0)
        low, high = (np.interp(level + side, _LEVELS, self.marks) for side in (-_MARGIN, _MARGIN))
        return self._rounded(low), self._rounded(high)

    def is_short(self, words: int) -> bool:
        return words < _ALMOST_LONG_ENOUGH * self.fewest_words

    def _rounded(self, mark: float) -> float:
        return round(mark / self.mark_step) * self.mark_step


@cache
def forms() -> Mapping[str, Form]:
    """By a key that is stored. An exam's main form has the exam's own key."""
    return TypeAdapter(dict[str, Form]).validate_python(data_files.tables(__package__, "data/forms.toml")["forms"])


def task_of(chosen: SetTask) -> Task:
    tasks = forms()[chosen.form].tasks
    return tasks[chosen.number % len(tasks)]


def wording_of(chosen: SetTask) -> str:
    return forms()[chosen.form].directions.format(task_of(chosen).text)
