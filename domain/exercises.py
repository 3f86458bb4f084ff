"""Dictation, shadowing, translation and the mock speaking test."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from domain.voice import Fluency


class ExerciseKind(StrEnum):
    DICTATION = "dictation"
    SHADOWING = "shadowing"
    MOCK = "mock"
    TRANSLATION = "translation"
    ESSAY = "essay"  # never open; it only has results


@dataclass(frozen=True)
class Sentence:
    english: str
    chinese: str = ""
    due_word: str = ""  # what a translation was chosen to practise, if anything
    pattern: str = ""


@dataclass(frozen=True)
class Drill:
    """A round of dictation, shadowing or translation."""

    id: int  # with `step` in every button, so that one for an earlier sentence does nothing
    sentences: tuple[Sentence, ...]
    step: int = 0
    scores: tuple[int, ...] = ()  # one for each sentence that was done
    best: int | None = None  # of the tries at this sentence
    word: str = ""  # of this sentence, which is being tried alone
    unjudged: str = ""  # a translation of this sentence, which the learner is to judge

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
    """One sentence written down or translated, one try at saying it, or one essay by its opening."""

    kind: ExerciseKind
    at: datetime
    day: date
    sentence: str
    score: int  # 0–100: the share of the words or of an essay's sentences that were right, or the clarity
