"""The SM-2 scheduler, on five ratings. It uses fractions: as floats, 25 × 2.3 is under 57.5 and would round down."""

import math
from dataclasses import replace
from datetime import date
from fractions import Fraction

from coach.scheduling.schedulers.protocol import mastery_at
from domain.cards import Mastery, Progress, Rating

_OPENING_DAYS = (1, 3)
_MAX_DAYS = 180
_MIN_EASE = Fraction("1.3")
_EASY_BONUS = Fraction("1.2")
_EASE_STEPS = {
    Rating.FORGOT: Fraction("-0.3"),
    Rating.FAMILIAR: Fraction("-0.15"),
    Rating.HARD: Fraction("-0.05"),
    Rating.GOOD: Fraction(0),
    Rating.EASY: Fraction("0.1"),
}


class Sm2:
    def review(self, progress: Progress, rating: Rating, today: date) -> Progress:
        ease = max(Fraction(f"{progress.ease:.6f}"), _MIN_EASE)
        days = math.floor(_next_days(progress, rating, ease) + Fraction(1, 2))
        return replace(self.adopt(progress, days), ease=float(max(ease + _EASE_STEPS[rating], _MIN_EASE)))

    def interval_days(self, progress: Progress) -> int:
        return progress.interval_days

    def is_blank(self, progress: Progress) -> bool:
        return progress.interval_days <= 1

    def adopt(self, progress: Progress, interval_days: int) -> Progress:
        return replace(progress, interval_days=min(max(interval_days, 1), _MAX_DAYS))

    def follow(self, progress: Progress, rating: Rating, interval_days: int) -> Progress:
        return self.adopt(progress, interval_days)

    def mastery(self, progress: Progress) -> Mastery:
        return mastery_at(progress.interval_days)


def _next_days(progress: Progress, rating: Rating, ease: Fraction) -> Fraction:
    count, days = progress.review_count, max(progress.interval_days, 1)
    # A card that another scheduler has taken past an opening step does not go back to it.
    if count < len(_OPENING_DAYS) and days <= _OPENING_DAYS[count]:
        return Fraction(_OPENING_DAYS[count])
    if not rating.is_recalled:
        return Fraction(1)
    return days * {Rating.HARD: Fraction(1), Rating.GOOD: ease, Rating.EASY: ease * _EASY_BONUS}[rating]
