"""The results that a review round returns, to be shown to the learner."""

from dataclasses import dataclass

from coach.progress.retests import Recurring
from coach.scheduling.due import NOTHING_DUE, Due
from coach.scheduling.schedule import Saved
from domain.findings import Verdict
from domain.levels import Cefr
from domain.questions import Mark
from domain.rounds import Attempt, OpenQuestion, RoundKind


@dataclass(frozen=True)
class Asked:
    round_id: int
    step: int
    kind: RoundKind
    number: int
    size: int
    right_so_far: int
    current: OpenQuestion


@dataclass(frozen=True)
class Feedback:
    current: OpenQuestion
    mark: Mark
    gave_up: bool = False
    correction: Verdict | None = None  # of a sentence that the learner made
    saved: Saved | None = None
    is_leech: bool = False
    resolved: str | None = None  # the title of the pattern that this answer resolves


@dataclass(frozen=True)
class Estimated:
    level: Cefr
    earlier: Cefr | None
    confidence: str
    score: int


@dataclass(frozen=True)
class Summary:
    attempt: Attempt
    to_watch: tuple[str, ...]
    collection: str
    due: Due = NOTHING_DUE
    estimated: Estimated | None = None
    to_save: tuple[str, ...] = ()  # missed in a quiz, and not yet cards


@dataclass(frozen=True)
class Began:
    asked: Asked
    due: Due = NOTHING_DUE  # nothing, when an open round goes on
    recurring: tuple[Recurring, ...] = ()


@dataclass(frozen=True)
class Moved:
    """A question is settled, and here is what comes next."""

    feedback: Feedback | None
    next: Asked | Summary


@dataclass(frozen=True)
class Stayed:
    """The same question is still open: a hint, another try, or the solution to rate oneself against."""

    asked: Asked
    why: str = ""


@dataclass(frozen=True)
class NothingDue:
    next_in_days: int | None  # None if there is nothing to review at all
    collection: str
    recurring: tuple[Recurring, ...] = ()


@dataclass(frozen=True)
class UnknownCollection:
    known: tuple[str, ...]


@dataclass(frozen=True)
class NoRound:
    """The round has ended, or the button is for an earlier question."""


Start = Began | NothingDue | UnknownCollection
Step = Moved | Stayed | NoRound
