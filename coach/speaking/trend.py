"""Where each score is heading."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from statistics import fmean

from coach.speaking.focus import PUSH_FROM
from coach.speaking.ledger import Entry, ledger_of
from domain.speaking import DIMENSIONS, SpeakingSession

_FEWEST_JUDGED = 10
_STEP = 0.75  # between the means of the earlier and the later half; one good day in four is less
_FEWEST_TO_BE_STUCK = 3


class Heading(Enum):
    RISING = auto()
    FALLING = auto()
    STUCK = auto()
    STRONG = auto()  # flat, and high
    UNKNOWN = auto()  # too few ratings


@dataclass(frozen=True)
class Course:
    dimension: str
    heading: Heading
    before: float
    now: float


@dataclass(frozen=True)
class Trend:
    sessions: Sequence[SpeakingSession]
    courses: tuple[Course, ...]  # of the dimensions that were rated lately
    stubborn: Entry | None

    @property
    def next_up(self) -> Course | None:
        """The lowest; of two alike, the one that is not already rising."""
        return min(self.courses, key=lambda course: (course.now, course.heading is Heading.RISING), default=None)


def series(sessions: Sequence[SpeakingSession], key: str) -> list[tuple[int, int]]:
    """Session numbers and scores, without NA."""
    return [(session.number, score) for session in sessions if (score := session.scores[key]) is not None]


def judged(sessions: Sequence[SpeakingSession]) -> Sequence[SpeakingSession]:
    """An early rise says nothing of now, and a slow one needs many sessions to show."""
    return sessions[-max(_FEWEST_JUDGED, len(sessions) * 2 // 3) :]


def trend_of(sessions: Sequence[SpeakingSession]) -> Trend:
    recent = {name: [score for _, score in series(judged(sessions), name)] for name in DIMENSIONS}
    courses = tuple(_course(name, scores) for name, scores in recent.items() if scores)
    return Trend(sessions, courses, next(iter(ledger_of(sessions).active), None))


def _course(dimension: str, scores: list[int]) -> Course:
    half = max(len(scores) // 2, 1)
    before, now = fmean(scores[:half]), fmean(scores[-half:])
    if abs(now - before) >= _STEP:
        heading = Heading.RISING if now > before else Heading.FALLING
    elif len(scores) < _FEWEST_TO_BE_STUCK:
        heading = Heading.UNKNOWN
    else:
        heading = Heading.STRONG if now >= PUSH_FROM else Heading.STUCK
    return Course(dimension, heading, before, now)
