"""Closing a round: its attempt, and for a finished quiz its checkpoint."""

from datetime import datetime, timedelta
from statistics import mode

from coach.progress.estimate import after_checkpoint, confidence, next_estimate
from coach.srs.outcomes import Estimated, Summary
from coach.srs.study_day import study_day
from domain.learner import Learner
from domain.levels import Cefr
from domain.rounds import Attempt, Checkpoint, Round, RoundKind
from store import due_cards, learners, rounds
from store.database import Tx

_IDLE_LIMIT = timedelta(minutes=30)


async def open_round(tx: Tx, learner: Learner, now: datetime) -> Round | None:
    """One left idle is closed here, so that tomorrow's "good morning" is not an answer."""
    round_ = await rounds.find_open(tx, learner.id)
    if round_ and now - round_.active_at >= _IDLE_LIMIT:
        await end_round(tx, learner, round_, round_.active_at)
        return None
    return round_


async def end_round(tx: Tx, learner: Learner, round_: Round, now: datetime) -> Summary:
    """Only what was answered counts."""
    missed = [scored for scored in round_.scored if not scored.rating.is_recalled]
    levels = [scored.level for scored in round_.scored if scored.level]
    attempt = Attempt(
        kind=round_.kind,
        started_at=round_.started_at,
        seconds=round((now - round_.started_at).total_seconds()),
        asked=len(round_.scored),
        right=len(round_.scored) - len(missed),
        level=mode(levels) if levels else None,
        exam=learner.target_exam,
    )
    await rounds.remove_open(tx, learner.id)
    if attempt.asked:
        await rounds.add_attempt(tx, learner.id, attempt)
    is_checkpoint = round_.kind is RoundKind.QUIZ and attempt.asked >= round_.size > 0
    return Summary(
        attempt,
        to_watch=tuple(scored.english for scored in missed),
        still_due=await due_cards.count(tx, learner.id, study_day(now, learner.timezone), round_.collection),
        collection=round_.collection,
        estimated=await _add_checkpoint(tx, learner, round_, attempt, now) if is_checkpoint else None,
        to_save=tuple(scored.english for scored in missed if scored.card_id is None),
    )


async def _add_checkpoint(tx: Tx, learner: Learner, round_: Round, attempt: Attempt, now: datetime) -> Estimated:
    earlier = len(await rounds.all_checkpoints(tx, learner.id))
    answers = [(scored.level or learner.level, scored.rating.is_recalled) for scored in round_.scored]
    estimate = next_estimate(learner.estimate or learner.level.rank, answers, earlier)
    checkpoint = Checkpoint(now, attempt.asked, attempt.right, estimate)
    await rounds.add_checkpoint(tx, learner.id, checkpoint)
    moved = after_checkpoint(learner, checkpoint)
    await learners.change(tx, learner.id, estimate=estimate, band=moved.band, band_held_since=moved.band_held_since)
    before = learner.level if learner.estimate else None
    return Estimated(
        Cefr.of_rank(estimate), before, confidence(earlier + 1), round(100 * attempt.right / attempt.asked)
    )
