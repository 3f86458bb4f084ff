"""The Leitner scheduler: five boxes. A card in the first box is due today."""

from bisect import bisect_right
from dataclasses import replace
from datetime import date

from domain.cards import Mastery, Progress, Rating

DAYS_BY_BOX = (0, 1, 3, 7, 30)
_MASTERY_BY_BOX = (Mastery.LEARNING, Mastery.LEARNING, Mastery.REVIEWING, Mastery.REVIEWING, Mastery.MASTERED)


class Leitner:
    def review(self, progress: Progress, rating: Rating, today: date) -> Progress:
        return replace(progress, box=_within_boxes(progress.box + 1) if rating.is_recalled else 1)

    def interval_days(self, progress: Progress) -> int:
        return DAYS_BY_BOX[_within_boxes(progress.box) - 1]

    def is_blank(self, progress: Progress) -> bool:
        return progress.box <= 1

    def adopt(self, progress: Progress, interval_days: int) -> Progress:
        return replace(progress, box=_within_boxes(bisect_right(DAYS_BY_BOX, interval_days)))

    def follow(self, progress: Progress, rating: Rating, interval_days: int) -> Progress:
        return self.adopt(progress, interval_days) if rating.is_recalled else progress

    def mastery(self, progress: Progress) -> Mastery:
        return _MASTERY_BY_BOX[_within_boxes(progress.box) - 1]


def _within_boxes(box: int) -> int:
    return min(max(box, 1), len(DAYS_BY_BOX))
