"""The Ebbinghaus scheduler: a fixed ladder of seven levels, climbed once a day at most."""

from bisect import bisect_right
from dataclasses import replace
from datetime import date

from coach.scheduling.schedulers.protocol import mastery_at
from domain.cards import Mastery, Progress, Rating

DAYS_BY_LEVEL = (0, 1, 2, 4, 7, 15, 30, 60)
_TOP_LEVEL = len(DAYS_BY_LEVEL) - 1


class Ebbinghaus:
    def review(self, progress: Progress, rating: Rating, today: date) -> Progress:
        if not rating.is_recalled:
            return replace(progress, level=1)
        seen_today = progress.last_reviewed is not None and progress.last_reviewed >= today
        level = progress.level if seen_today else progress.level + 1
        return replace(progress, level=min(max(level, 1), _TOP_LEVEL))

    def interval_days(self, progress: Progress) -> int:
        return DAYS_BY_LEVEL[min(max(progress.level, 0), _TOP_LEVEL)]

    def is_blank(self, progress: Progress) -> bool:
        return progress.level <= 0

    def adopt(self, progress: Progress, interval_days: int) -> Progress:
        return replace(progress, level=max(bisect_right(DAYS_BY_LEVEL, interval_days) - 1, 1))

    def follow(self, progress: Progress, rating: Rating, interval_days: int) -> Progress:
        return self.adopt(progress, interval_days) if rating.is_recalled else progress

    def mastery(self, progress: Progress) -> Mastery:
        return mastery_at(self.interval_days(progress))
