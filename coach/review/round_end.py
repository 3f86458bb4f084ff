"""Close a finished or idle round: save its result, and for a finished quiz a new estimate of the level."""

from datetime import datetime, timedelta
from statistics import mode

from coach.progress.adapting import add_checkpoint
from coach.review.outcomes import Estimated, Summary
from coach.scheduling.due import due_today
from coach.scheduling.schedule import begin_day
from domain.learner import Learner
from domain.rounds import Attempt, Round, RoundKind
from store import rounds
from store.database import Tx

IDLE_LIMIT = timedelta(minutes=30)


async def open_round(tx: Tx, learner: Learner, now: datetime) -> Round | None:
    """Find the learner's open round. An idle one is closed, so that tomorrow's "good morning" is not an answer."""
    round_ = await rounds.find_open(tx, learner.id)
    if round_ and now - round_.active_at >= IDLE_LIMIT:
        await end_round(tx, learner, round_, round_.active_at)
        return None
    return round_


async def end_round(tx: Tx, learner: Learner, round_: Round, now: datetime) -> Summary:
    """Close a round, save its result and return its summary. Only the questions that were answered count."""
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
    today = await begin_day(tx, learner, now)
    return Summary(
        attempt,
        to_watch=tuple(scored.english for scored in missed),
        due=await due_today(tx, learner, today, round_.collection),
        collection=round_.collection,
        estimated=await _add_checkpoint(tx, learner, round_, attempt, now) if is_checkpoint else None,
        to_save=tuple(scored.english for scored in missed if not (scored.card_id or scored.pattern)),
    )


async def _add_checkpoint(tx: Tx, learner: Learner, round_: Round, attempt: Attempt, now: datetime) -> Estimated:
    answers = [(scored.level or learner.level, scored.rating.is_recalled) for scored in round_.scored]
    before, after = await add_checkpoint(tx, learner, answers, now)
    return Estimated(
        after.level, before.level if before else None, after.confidence, round(100 * attempt.right / attempt.asked)
    )
