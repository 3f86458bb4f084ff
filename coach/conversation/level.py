"""The band that the coach speaks in."""

from dataclasses import dataclass

from coach.progress.band import band_for
from coach.turn import Turn
from domain.learner import Learner, LevelFeedback
from domain.levels import STARTING_BAND, Band
from store import learners
from store.database import Tx


@dataclass(frozen=True)
class Shifted:
    band: Band
    moved: bool  # False at the end of the scale


async def fix_band(turn: Turn, band: Band) -> Learner:
    return await turn.change_learner(band=band, band_is_fixed=True, band_held_since=None, band_floor=None)


async def free_band(turn: Turn) -> Learner:
    learner = await turn.learner()
    estimated = band_for(learner.estimate) if learner.estimate else STARTING_BAND
    band = estimated if learner.band_is_fixed else learner.band
    return await turn.change_learner(band=band, band_is_fixed=False, band_floor=None, level_feedback=LevelFeedback.AUTO)


async def shift_band(turn: Turn, feedback: LevelFeedback) -> Shifted:
    """One band at once, in either mode."""
    too_hard = feedback is LevelFeedback.TOO_HARD

    async def write(tx: Tx) -> Shifted:
        learner = await learners.get(tx, turn.learner_id)
        band = learner.band.shifted(-1 if too_hard else 1)
        limits = {"band_held_since": turn.now if too_hard else None, "band_floor": None if too_hard else band}
        await learners.change(tx, learner.id, band=band, band_raised_at=turn.now, level_feedback=feedback, **limits)
        return Shifted(band, band != learner.band)

    return await turn.once("shift band", Shifted, write)
