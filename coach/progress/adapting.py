"""Keeping a learner's estimate and band in step with the evidence."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from coach.assessment.cefr import Estimate, Sample, estimate
from coach.progress.band import MESSAGES_TO_ADAPT, Attempt, adapted
from coach.progress.estimate import LevelEstimate, combined, next_estimate
from domain.learner import Learner
from domain.levels import Cefr
from domain.rounds import Checkpoint
from store import learners, rounds, samples, study_days
from store.codec import decode
from store.database import Tx

_ROLLING_MESSAGES = 200
_MESSAGES_BETWEEN_UPDATES = 5  # an update costs more than the rest of a turn's bookkeeping


@dataclass(frozen=True)
class _Evidence:
    attempts: list[Attempt]
    writing: Estimate | None
    checkpoints: list[Checkpoint]


async def current_estimate(tx: Tx, learner_id: int, now: datetime) -> LevelEstimate | None:
    evidence = await _evidence(tx, learner_id)
    return combined(evidence.writing, evidence.checkpoints, now)


async def adapt_now_and_then(tx: Tx, learner: Learner, now: datetime) -> None:
    if await study_days.message_count(tx, learner.id) % _MESSAGES_BETWEEN_UPDATES:
        return
    evidence = await _evidence(tx, learner.id)
    found = combined(evidence.writing, evidence.checkpoints, now)
    if found and (len(evidence.attempts) >= MESSAGES_TO_ADAPT or evidence.checkpoints):
        await _save(tx, adapted(replace(learner, estimate=found.score), evidence.attempts, now))


async def add_checkpoint(
    tx: Tx, learner: Learner, answers: list[tuple[Cefr, bool]], now: datetime
) -> tuple[LevelEstimate | None, LevelEstimate]:
    """The estimate before and after."""
    evidence = await _evidence(tx, learner.id)
    before = combined(evidence.writing, evidence.checkpoints, now)
    score = next_estimate(before.score if before else learner.level.rank, answers, len(evidence.checkpoints))
    checkpoint = Checkpoint(
        now, len(answers), _right(answers), score, evidence.writing.score if evidence.writing else None
    )
    await rounds.add_checkpoint(tx, learner.id, checkpoint)
    await _save(tx, adapted(replace(learner, estimate=score), evidence.attempts, now, checkpoint.passed))
    after = combined(evidence.writing, [*evidence.checkpoints, checkpoint], now)
    assert after is not None
    return before, after


def _right(answers: Iterable[tuple[Cefr, bool]]) -> int:
    return sum(is_right for _, is_right in answers)


async def _evidence(tx: Tx, learner_id: int) -> _Evidence:
    stored = await samples.recent(tx, learner_id, _ROLLING_MESSAGES)
    writing = estimate([decode(Sample, row.content) for row in reversed(stored) if row.content], chat=True)
    attempts = [Attempt(row.created_at, row.is_faulty) for row in stored]
    return _Evidence(attempts, writing, await rounds.all_checkpoints(tx, learner_id))


async def _save(tx: Tx, learner: Learner) -> None:
    names = ("estimate", "band", "band_held_since", "band_raised_at")
    await learners.change(tx, learner.id, **{name: getattr(learner, name) for name in names})
