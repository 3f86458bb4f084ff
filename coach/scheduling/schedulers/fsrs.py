"""The FSRS scheduler, counted in whole study days."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache

import fsrs
from fsrs.scheduler import DEFAULT_PARAMETERS

from coach.scheduling.schedulers.protocol import mastery_at
from domain.cards import DEFAULT_RETENTION, Mastery, Progress, Rating

GRADES = {
    Rating.FORGOT: fsrs.Rating.Again,
    Rating.FAMILIAR: fsrs.Rating.Again,
    Rating.HARD: fsrs.Rating.Hard,
    Rating.GOOD: fsrs.Rating.Good,
    Rating.EASY: fsrs.Rating.Easy,
}
_MIDDLE_DIFFICULTY = 5.0


class Fsrs:
    def __init__(self, weights: Sequence[float] = (), retention: float = DEFAULT_RETENTION) -> None:
        weights = weights or DEFAULT_PARAMETERS
        self._library = fsrs.Scheduler(weights, learning_steps=(), relearning_steps=(), enable_fuzzing=False)
        # Stability is the interval at 90% retention. The forgetting curve gives the interval at any other.
        power = -1 / weights[-1]
        self._interval_per_stability: float = (retention**power - 1) / (0.9**power - 1)

    def review(self, progress: Progress, rating: Rating, today: date) -> Progress:
        card, _ = self._library.review_card(self._card(progress, today), GRADES[rating], _midnight(today))
        return replace(progress, stability_days=card.stability, fsrs_difficulty=card.difficulty)

    def recall_probability(self, progress: Progress, today: date) -> float:
        return self._library.get_card_retrievability(self._card(progress, today), _midnight(today))

    def interval_days(self, progress: Progress) -> int:
        days = round((progress.stability_days or 0) * self._interval_per_stability)
        return min(max(days, 1), self._library.maximum_interval)

    def is_blank(self, progress: Progress) -> bool:
        return not progress.stability_days

    def adopt(self, progress: Progress, interval_days: int) -> Progress:
        return replace(progress, stability_days=float(interval_days))

    def follow(self, progress: Progress, rating: Rating, interval_days: int) -> Progress:
        return progress  # it learns from the days that really passed, whoever chose them

    def mastery(self, progress: Progress) -> Mastery:
        return mastery_at(self.interval_days(progress))

    def _card(self, progress: Progress, today: date) -> fsrs.Card:
        # Without an id, the library sleeps to make one from the clock.
        if self.is_blank(progress):
            return fsrs.Card(card_id=0, due=_midnight(today))
        last_reviewed = progress.last_reviewed or (progress.due or today) - timedelta(self.interval_days(progress))
        return fsrs.Card(
            card_id=0,
            state=fsrs.State.Review,
            stability=progress.stability_days,
            difficulty=progress.fsrs_difficulty or _MIDDLE_DIFFICULTY,
            due=_midnight(today),
            last_review=_midnight(last_reviewed),
        )


@lru_cache(maxsize=1000)
def fsrs_for(weights: tuple[float, ...], retention: float) -> Fsrs:
    return Fsrs(weights, retention)


def usable_weights(weights: tuple[float, ...] | None) -> tuple[float, ...] | None:
    """Validate FSRS weights and return them. Raises ValueError if they are too few or out of the library's bounds."""
    Fsrs(weights or ())
    return weights


def _midnight(day: date) -> datetime:
    """The library truncates 23.9 hours to no days, so it is given the same hour every day."""
    return datetime.combine(day, time(), UTC)
