"""The CEFR estimate: what the learner's writing suggests, moved by checkpoints."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from coach.assessment.cefr import Estimate
from domain.levels import Cefr
from domain.rounds import Checkpoint

_SLOPE = 1.2  # an item one level down is answered rightly about three times in four
_FIRST_STEP, _SETTLED_STEP = 0.5, 0.2
_CHECKPOINTS_FADE_OVER = timedelta(days=120)
_CHECKPOINTS_LIKE_WRITING = 3
_CHECKPOINTS_FOR_MEDIUM = 5  # three questions at a time never make it high


@dataclass(frozen=True)
class LevelEstimate:
    score: float
    confidence: str  # low, medium or high

    @property
    def level(self) -> Cefr:
        return Cefr.of_rank(self.score)


def next_estimate(prior: float, answers: Iterable[tuple[Cefr, bool]], earlier_checkpoints: int) -> float:
    """An Elo update: each answer moves the estimate by how much it surprises, and less as evidence grows."""
    step = max(_FIRST_STEP / (1 + earlier_checkpoints / 3), _SETTLED_STEP)
    surprise = sum(right - 1 / (1 + math.exp(_SLOPE * (level.rank - prior))) for level, right in answers)
    return round(min(max(prior + step * surprise, 1.0), 6.0), 2)


def confidence(checkpoints: int) -> str:
    return "medium" if checkpoints >= _CHECKPOINTS_FOR_MEDIUM else "low"


def combined(writing: Estimate | None, checkpoints: Sequence[Checkpoint], now: datetime) -> LevelEstimate | None:
    """A checkpoint leaves the estimate some way from the writing's. That gap is kept, and fades."""
    by_checkpoints = confidence(len(checkpoints))
    if writing is None:
        return LevelEstimate(checkpoints[-1].estimate, by_checkpoints) if checkpoints else None
    gap = 0.0
    if checkpoints:
        last, weight = checkpoints[-1], len(checkpoints) / (len(checkpoints) + _CHECKPOINTS_LIKE_WRITING)
        gap = last.estimate - last.writing_score if last.writing_score else weight * (last.estimate - writing.score)
        gap *= min(max(1 - (now - last.created_at) / _CHECKPOINTS_FADE_OVER, 0), 1)
    sureness = by_checkpoints if writing.confidence == "low" else writing.confidence
    return LevelEstimate(round(min(max(writing.score + gap, 1.0), 6.0), 2), sureness)
