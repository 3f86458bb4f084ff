"""Schedule a card's next review, with one of four schedulers that share one record of progress.

The active one sets the date. The others see every rating and keep in step with the interval that was really given,
so a switch moves no date, and the next review goes on from where the card stands.
"""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date, timedelta

from coach.scheduling.schedulers.ebbinghaus import Ebbinghaus
from coach.scheduling.schedulers.fsrs import Fsrs
from coach.scheduling.schedulers.leitner import Leitner
from coach.scheduling.schedulers.protocol import Scheduler
from coach.scheduling.schedulers.sm2 import Sm2
from domain.cards import Mastery, Progress, Rating, SchedulerName

_SCHEDULERS: Mapping[SchedulerName, Scheduler] = {
    SchedulerName.FSRS: Fsrs(),
    SchedulerName.SM2: Sm2(),
    SchedulerName.EBBINGHAUS: Ebbinghaus(),
    SchedulerName.LEITNER: Leitner(),
}
_LEECH_ABOVE_REVIEWS = 8
_LEECH_BELOW_EASE = 1.5


def advance(
    progress: Progress, rating: Rating, today: date, active: SchedulerName, fsrs: Fsrs | None = None
) -> Progress:
    """The card after one review on the study day `today`. `fsrs` is the learner's own."""
    schedulers = {**_SCHEDULERS, SchedulerName.FSRS: fsrs} if fsrs else _SCHEDULERS
    progress = _completed(progress)
    for scheduler in schedulers.values():
        progress = scheduler.review(progress, rating, today)
    interval_days = schedulers[active].interval_days(progress)
    for name, scheduler in schedulers.items():
        if name != active:
            progress = scheduler.follow(progress, rating, interval_days)
    return replace(
        progress,
        due=today + timedelta(interval_days),
        last_reviewed=today,
        review_count=progress.review_count + 1,
        difficulty=progress.difficulty + (not rating.is_recalled),
    )


def mastery(progress: Progress, active: SchedulerName) -> Mastery:
    if not progress.review_count and all(scheduler.is_blank(progress) for scheduler in _SCHEDULERS.values()):
        return Mastery.NEW
    return _SCHEDULERS[active].mastery(_completed(progress))


def is_leech(progress: Progress) -> bool:
    """Whether a card is missed so often that it needs a mnemonic more than another review."""
    return progress.review_count > _LEECH_ABOVE_REVIEWS and progress.ease < _LEECH_BELOW_EASE


def _completed(progress: Progress) -> Progress:
    """An imported card brings one scheduler's memory, or only its dates. The others start from that."""
    if progress.stability_days and progress.level:  # as every review leaves it
        return progress
    known = [
        scheduler.interval_days(progress) for scheduler in _SCHEDULERS.values() if not scheduler.is_blank(progress)
    ]
    if not known and progress.due and progress.last_reviewed:
        known = [(progress.due - progress.last_reviewed).days]
    if (interval_days := max(known, default=0)) > 0:
        for scheduler in _SCHEDULERS.values():
            if scheduler.is_blank(progress):
                progress = scheduler.adopt(progress, interval_days)
    return progress
