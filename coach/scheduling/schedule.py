"""Save a review and reschedule its card, and make waiting new cards due at the start of each study day."""

from dataclasses import dataclass, replace
from datetime import date, datetime

from coach.scheduling.backlog import new_cards_wait, note_backlog
from coach.scheduling.schedulers import advance
from coach.scheduling.schedulers.fsrs import fsrs_for
from coach.scheduling.study_day import study_day
from coach.turn import Turn
from domain.cards import Card, Progress, Rating, SchedulerName
from domain.learner import Learner
from domain.reviews import Review
from store import cards, due_cards, learners, reviews
from store.database import Tx


@dataclass(frozen=True)
class Saved:
    review_id: int
    rating: Rating
    due_in_days: int


async def begin_day(tx: Tx, learner: Learner, now: datetime) -> date:
    """Return today's study day. Once a day, top up the unseen cards that are due, so that days away add no pile.

    None enter on a day that begins with a backlog.
    """
    today = study_day(now, learner.timezone)
    await note_backlog(tx, learner, today)
    if learner.admitted_on != today:
        waiting = await due_cards.waiting(tx, learner.id, learner.new_per_day)
        if waiting and not await new_cards_wait(tx, learner, today):
            room = learner.new_per_day - await due_cards.count(tx, learner.id, today, unseen_only=True)
            await cards.set_due(tx, waiting[: max(room, 0)], today)
        await learners.change(tx, learner.id, admitted_on=today)
    return today


async def begin_day_of(turn: Turn) -> None:
    """Run `begin_day` for this turn's learner. Call it before saying what is due, so that the count matches /review."""
    async with turn.database.write() as tx:
        await begin_day(tx, await learners.get(tx, turn.learner_id), turn.now)


async def save_review(
    tx: Tx,
    learner: Learner,
    card: Card,
    now: datetime,
    rating: Rating,
    format: str,
    answer: str = "",
    pattern: str | None = None,
) -> Saved:
    today = study_day(now, learner.timezone)
    review_id = await reviews.add(
        tx, learner.id, Review(card.id, now, today, rating, learner.scheduler, format, answer, pattern)
    )
    after = _advanced(card.progress, rating, today, learner.scheduler, learner)
    await cards.set_reviewed(tx, card.id, review_id, card.progress, after)
    return Saved(review_id, rating, ((after.due or today) - today).days)


async def save_rerating(tx: Tx, learner: Learner, review_id: int, rating: Rating, now: datetime) -> Saved | None:
    """Change a saved review's rating, and reschedule its card. None once the card has been reviewed again."""
    review = await reviews.find(tx, learner.id, review_id)
    before = await cards.progress_before(tx, review.card_id, review_id) if review else None
    if review is None or before is None:
        return None
    after = _advanced(before, rating, review.day, review.scheduler, learner)
    if rating != review.rating:
        await reviews.rerate(tx, review_id, rating, now)
        await cards.set_reviewed(tx, review.card_id, review_id, before, after)
    return Saved(review_id, rating, ((after.due or review.day) - study_day(now, learner.timezone)).days)


def _advanced(progress: Progress, rating: Rating, today: date, scheduler: SchedulerName, learner: Learner) -> Progress:
    """Knowing a card again on the day of its review proves nothing, so early practice cannot push it months away."""
    if rating.is_recalled and progress.last_reviewed == today and (progress.due or today) > today:
        return replace(progress, review_count=progress.review_count + 1)
    return advance(progress, rating, today, scheduler, fsrs_for(learner.fsrs_weights, learner.desired_retention))
