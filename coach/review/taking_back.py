"""Undo a spoken answer that was misheard, and ask its question again."""

from dataclasses import dataclass, replace
from datetime import datetime

from coach.progress import mistake_bank
from coach.review.asking import keep_open
from coach.review.outcomes import Asked, Moved, Stayed
from coach.review.round_end import IDLE_LIMIT, open_round
from domain.learner import Learner
from domain.mistakes import Origin
from domain.rounds import Round, RoundKind, Slot
from store import learners, reviews, rounds
from store.database import Tx

_SET_BY_CHECKPOINT = ("estimate", "band", "band_held_since", "band_raised_at")


@dataclass(frozen=True)
class Answered:
    """An answer, with things as they stood before it."""

    at: datetime
    learner: Learner
    round: Round
    was_marked: bool  # otherwise the question stayed open
    review_id: int | None


@dataclass(frozen=True)
class TakenBack:
    asked: Asked | None  # None if it is too late to ask again
    is_erased: bool


def answered(step: Moved | Stayed, learner: Learner, round_: Round, now: datetime) -> Answered:
    feedback = step.feedback if isinstance(step, Moved) else None
    review_id = feedback.saved.review_id if feedback and feedback.saved else None
    return Answered(now, learner, round_, feedback is not None, review_id)


async def take_back(tx: Tx, answer: Answered, now: datetime) -> TakenBack:
    """Erase a misheard answer's mark and, while the round lasts, ask the same question again."""
    learner, before = await learners.get(tx, answer.learner.id), answer.round
    assert before.current
    slot, round_ = before.current.slot, await open_round(tx, learner, now)
    if not answer.was_marked:
        if round_ and (round_.id, round_.step) == (before.id, before.step):
            return TakenBack(await keep_open(tx, learner, round_, before.current, now), is_erased=True)
        return TakenBack(None, is_erased=True)
    is_erased = slot.is_retry or await _erase(tx, answer, slot)
    if answer.review_id and not is_erased:
        return TakenBack(None, is_erased=False)
    if round_ is None and now - answer.at < IDLE_LIMIT and await _undo_ending(tx, learner, answer, slot):
        round_ = replace(before, step=before.step + 2)
    elif round_ and round_.id == before.id:
        round_ = _rewound(round_, before, slot)
    else:
        return TakenBack(None, is_erased)
    return TakenBack(await keep_open(tx, learner, round_, before.current, now), is_erased=True)


async def _erase(tx: Tx, answer: Answered, slot: Slot) -> bool:
    if slot.pattern:
        await mistake_bank.withdraw_retest(tx, answer.learner.id, slot.pattern, answer.at)
        return True
    if slot.card_id and answer.review_id and await reviews.undo(tx, slot.card_id, answer.review_id):
        await mistake_bank.withdraw(tx, answer.learner.id, Origin.REVIEW, answer.review_id)
        return True
    return False


def _rewound(round_: Round, before: Round, slot: Slot) -> Round:
    """The question that is open now waits its turn, unless a fast round will draw it again."""
    assert before.current and round_.current
    waiting, key = round_.current.slot, (slot.card_id, slot.pattern)
    is_drawn = round_.kind is RoundKind.FAST and not waiting.is_retry
    pending = round_.pending if is_drawn else (waiting, *round_.pending)
    english = before.current.item.english if slot.item else None
    scored = (one for one in round_.scored if (one.card_id, one.pattern) != key or english not in (None, one.english))
    return replace(
        round_,
        step=round_.step + 1,
        pending=tuple(one for one in pending if one != replace(slot, is_retry=True)),
        scored=round_.scored if slot.is_retry else tuple(scored),
        streak=before.streak,
        last_right_answer="",
    )


async def _undo_ending(tx: Tx, learner: Learner, answer: Answered, slot: Slot) -> bool:
    """If this was the last question: its attempt goes, and so does a quiz's checkpoint."""
    before = answer.round
    asked = len(before.scored) + (not slot.is_retry)
    if before.pending or not await rounds.remove_last_attempt(tx, learner.id, before.started_at, asked):
        return False
    if before.kind is RoundKind.QUIZ:
        await rounds.remove_last_checkpoint(tx, learner.id)
        names = _SET_BY_CHECKPOINT[: 1 if learner.band_is_fixed else None]
        await learners.change(tx, learner.id, **{name: getattr(answer.learner, name) for name in names})
    return True
