"""Dictation, shadowing and the mock speaking test."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from domain.voice import Fluency


class ExerciseKind(StrEnum):
    DICTATION = "dictation"
    SHADOWING = "shadowing"
    MOCK = "mock"


@dataclass(frozen=True)
class Sentence:
    english: str
    chinese: str = ""


@dataclass(frozen=True)
class Drill:
    """A round of dictation or shadowing."""

    id: int  # with `step` in every button, so that one for an earlier sentence does nothing
    sentences: tuple[Sentence, ...]
    step: int = 0
    scores: tuple[int, ...] = ()  # one for each sentence that was done
    best: int | None = None  # of the tries at this sentence
    word: str = ""  # of this sentence, which is being tried alone

    @property
    def sentence(self) -> Sentence:
        return self.sentences[self.step]


@dataclass(frozen=True)
class MockAnswer:
    question: int  # its place in the set
    text: str
    unsure: tuple[str, ...]  # stretches of the text that may be misheard
    fluency: Fluency | None


@dataclass(frozen=True)
class Mock:
    """A test that has begun. It becomes a speaking session only when it ends."""

    id: int
    set_name: str
    step: int = 0  # the question that is open
    answers: tuple[MockAnswer, ...] = ()


@dataclass(frozen=True)
class ExerciseResult:
    """One sentence written down, or one try at saying it."""

    kind: ExerciseKind
    at: datetime
    day: date
    sentence: str
    score: int  # 0–100: the share of the words that were right, or the clarity
