"""The band that an adaptive learner is spoken to in."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from domain.learner import Learner
from domain.levels import Band, Cefr

MESSAGES_TO_ADAPT = 30
RECENT_MESSAGES = 20
_FEWEST_TO_JUDGE = 10
_STRUGGLING_SHARE, _FEW_CORRECTIONS_SHARE = 0.4, 0.2
_BAND_FOR = dict(zip(Cefr, (Band.A1_A2, Band.A1_A2, Band.A2_B1, Band.B1_B2, Band.B2_C1, Band.B2_C1), strict=True))


@dataclass(frozen=True)
class Attempt:
    """A first attempt, judged at `natural`."""

    at: datetime
    is_faulty: bool


def band_for(estimate: float) -> Band:
    return _BAND_FOR[Cefr.of_rank(estimate)]


def adapted(learner: Learner, attempts: Sequence[Attempt], now: datetime, passed: bool | None = None) -> Learner:
    """It falls at once, and rises a band at a time. `attempts` are newest first; `passed` is a checkpoint's result."""
    recent = attempts[:RECENT_MESSAGES]
    share = sum(attempt.is_faulty for attempt in recent) / max(len(recent), _FEWEST_TO_JUDGE)
    if passed or (_all_since(recent, learner.band_held_since) and share <= _FEW_CORRECTIONS_SHARE):
        learner = replace(learner, band_held_since=None)
    if learner.band_is_fixed or learner.estimate is None:
        return learner
    target = max(band_for(learner.estimate), learner.band_floor or Band.A1_A2)
    if len(recent) >= _FEWEST_TO_JUDGE and share >= _STRUGGLING_SHARE:
        target = target.shifted(-1)
    if target <= learner.band:
        return replace(learner, band=target)
    has_settled = passed if passed is not None else _all_since(recent, learner.band_raised_at)
    if learner.band_held_since or not has_settled:
        return learner
    return replace(learner, band=learner.band.shifted(1), band_raised_at=now)


def _all_since(recent: Sequence[Attempt], moment: datetime | None) -> bool:
    return moment is None or (len(recent) == RECENT_MESSAGES and recent[-1].at > moment)
