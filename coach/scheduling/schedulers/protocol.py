"""The interface that every scheduler implements."""

from datetime import date
from typing import Protocol

from domain.cards import Mastery, Progress, Rating

_REVIEWING_FROM_DAYS = 4
_MASTERED_FROM_DAYS = 30


class Scheduler(Protocol):
    """A spaced-repetition algorithm. Each changes its own fields of `Progress` and no others."""

    def review(self, progress: Progress, rating: Rating, today: date) -> Progress: ...

    def interval_days(self, progress: Progress) -> int:
        """The number of days from the card's last review to its next."""

    def is_blank(self, progress: Progress) -> bool:
        """Whether its memory is still that of a new card."""

    def adopt(self, progress: Progress, interval_days: int) -> Progress:
        """Takes over a card that something else has brought to this interval."""

    def follow(self, progress: Progress, rating: Rating, interval_days: int) -> Progress:
        """Keeps in step after a review whose interval another scheduler chose."""

    def mastery(self, progress: Progress) -> Mastery:
        """How well a card is known. The card must no longer be new."""


def mastery_at(interval_days: int) -> Mastery:
    """The mastery that an interval stands for. It uses the Ebbinghaus bounds, so that all schedulers agree."""
    if interval_days >= _MASTERED_FROM_DAYS:
        return Mastery.MASTERED
    return Mastery.REVIEWING if interval_days >= _REVIEWING_FROM_DAYS else Mastery.LEARNING
