"""The CEFR estimate that checkpoints give, and the band that follows from it."""

import math
from collections.abc import Iterable
from dataclasses import replace

from domain.learner import Learner
from domain.levels import Band, Cefr
from domain.rounds import Checkpoint

_SLOPE = 1.2  # an item one level down is answered rightly about three times in four
_FIRST_STEP, _SETTLED_STEP = 0.5, 0.2
_BAND_FOR = dict(zip(Cefr, (Band.A1_A2, Band.A1_A2, Band.A2_B1, Band.B1_B2, Band.B2_C1, Band.B2_C1), strict=True))


def next_estimate(prior: float, answers: Iterable[tuple[Cefr, bool]], earlier_checkpoints: int) -> float:
    """An Elo update: each answer moves the estimate by how much it surprises, and less as evidence grows."""
    step = max(_FIRST_STEP / (1 + earlier_checkpoints / 3), _SETTLED_STEP)
    surprise = sum(right - 1 / (1 + math.exp(_SLOPE * (level.rank - prior))) for level, right in answers)
    return round(min(max(prior + step * surprise, 1.0), 6.0), 2)


def confidence(checkpoints: int) -> str:
    """Three questions at a time never make it high."""
    return "medium" if checkpoints >= 5 else "low"


def band_for(estimate: float) -> Band:
    return _BAND_FOR[Cefr.of_rank(estimate)]


def after_checkpoint(learner: Learner, checkpoint: Checkpoint) -> Learner:
    """An adaptive band falls at once, and rises one band at a time. "Too hard" holds it until a pass."""
    held_since = None if checkpoint.passed else learner.band_held_since
    highest = learner.band if held_since or not checkpoint.passed else learner.band.shifted(1)
    band = learner.band if learner.band_is_fixed else min(band_for(checkpoint.estimate), highest)
    return replace(learner, estimate=checkpoint.estimate, band=band, band_held_since=held_since)
