"""A short written lesson on one point of English."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Example:
    english: str
    chinese: str


@dataclass(frozen=True)
class Lesson:
    rule: str
    trap: str  # why Chinese leads astray here
    examples: tuple[Example, Example]
    exercise: Example | None  # to put into English; without one, the learner makes a sentence of their own
    asked: tuple[str, ...] = ()  # how people ask for it: "name", "this + that" (all), "one / two / three" (any two)
    means: tuple[str, ...] = ()  # the Chinese that its English words share
    key: str = ""  # sent in buttons; a pattern's lesson takes the pattern's key and title
    title: str = ""
