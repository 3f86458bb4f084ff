"""Defines `Drill`, an exercise: a sentence with one error, and its repair."""

from dataclasses import dataclass

from coach.text.wording import BLANK


@dataclass(frozen=True)
class Choice:
    prompt: str  # the sentence with a blank
    answer: str
    wrong: tuple[str, ...]  # three other fillings; the first is the drill's own error

    def filled(self, words: str) -> str:
        return self.prompt.replace(BLANK, words)


@dataclass(frozen=True)
class Drill:
    faulty: str
    right: str
    chinese: str  # the sentence's meaning; empty for a phrase row's own example
    reason: str  # Chinese, with no final stop
    choice: Choice | None = None  # the same point as a choice between four forms, where only one of them is right
