"""Builds a whole `Progress`, and rows for the review log, from what another program kept of a card."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from coach.scheduling.schedulers import advance
from coach.scheduling.schedulers.ebbinghaus import DAYS_BY_LEVEL, Ebbinghaus
from coach.scheduling.schedulers.leitner import DAYS_BY_BOX, Leitner
from coach.scheduling.schedulers.sm2 import Sm2
from coach.transfer.format import Setting
from domain.cards import Progress, Rating
from domain.reviews import Review

IMPORTED = "imported"  # in place of a question's format, for a review made in another program

History = Sequence[tuple[date, Rating]]  # oldest first

_MOST_DAYS = 36_500
_MOST_COUNTED = 1_000_000
_MOST_REPLAYED = 30
_LEAST_EASE, _MOST_EASE = 1.3, 100.0
_LAST_DAY = date(9000, 1, 1)  # leaves room for any interval
_NEW = Progress(None)


@dataclass(frozen=True)
class Memory:
    """What a file says of one card. None is what it does not say."""

    due: date | None = None
    last_reviewed: date | None = None
    review_count: int | None = None
    difficulty: int | None = None  # one more than the misses
    interval_days: int | None = None
    ease: float | None = None
    level: int | None = None
    box: int | None = None
    stability_days: float | None = None
    fsrs_difficulty: float | None = None
    history: History = ()


def progress_from(memory: Memory, setting: Setting) -> Progress:
    """Build a card's progress, keeping the file's due date. Schedulers that the file lacks start from the interval."""
    history = memory.history
    last = memory.last_reviewed or (history[-1][0] if history else None)
    misses = sum(not rating.is_recalled for _, rating in history)
    difficulty = int(_within(memory.difficulty or 1 + misses, 1, _MOST_COUNTED))
    ease = _within(memory.ease or _NEW.ease, _LEAST_EASE, _MOST_EASE)
    level = int(_within(memory.level or 0, 0, len(DAYS_BY_LEVEL) - 1))
    box = int(_within(memory.box or 1, 1, len(DAYS_BY_BOX)))
    stated_count = int(_within(memory.review_count or 0, 0, _MOST_COUNTED))
    if not (last or stated_count or level or box > 1 or memory.stability_days or (memory.interval_days or 0) > 1):
        return Progress(memory.due, difficulty=difficulty, ease=ease)

    days = _interval_days(memory, last, level, box, setting)
    adopted = _adopted(days)
    return Progress(
        due=memory.due or (min(last, _LAST_DAY) + timedelta(days) if last else setting.today),
        last_reviewed=last,
        review_count=max(stated_count, len(history)) or max(level, box - 1, 1),
        difficulty=difficulty,
        stability_days=_within(memory.stability_days or max(days, 1.0), 0.01, _MOST_DAYS),
        fsrs_difficulty=_within(memory.fsrs_difficulty or _fsrs_difficulty(ease), 1, 10),
        interval_days=adopted.interval_days,
        ease=ease,
        level=level or adopted.level,
        box=box if memory.box else adopted.box,
    )


def reviews_from(card_id: int, history: History, setting: Setting) -> list[Review]:
    """Make review rows from a history that has only days. Each is set at noon, and a day's are a second apart."""
    reviews = []
    earlier: dict[date, int] = {}
    for day, rating in history:
        earlier[day] = count = earlier.get(day, -1) + 1
        moment = _noon(day, setting.learner.timezone) + timedelta(seconds=count)
        reviews.append(Review(card_id, moment, day, rating, setting.scheduler, IMPORTED))
    return reviews


@lru_cache(maxsize=4096)
def _noon(day: date, timezone: str) -> datetime:
    return datetime.combine(day, time(12), ZoneInfo(timezone)).astimezone(UTC)


def given_interval_days(progress: Progress) -> int:
    """Count the days from the last review to the next, under any scheduler. SM-2's own figure stops at 180."""
    if progress.due and progress.last_reviewed and progress.due > progress.last_reviewed:
        return (progress.due - progress.last_reviewed).days
    return progress.interval_days


def _interval_days(memory: Memory, last: date | None, level: int, box: int, setting: Setting) -> int:
    if memory.interval_days:
        days: float = memory.interval_days
    elif level:
        days = DAYS_BY_LEVEL[level]
    elif memory.box:
        days = DAYS_BY_BOX[box - 1]
    elif memory.due and last:
        days = (memory.due - last).days
    else:
        days = memory.stability_days or _replayed_days(memory.history, setting)
    return round(_within(days, 0, _MOST_DAYS))


@lru_cache(maxsize=1024)
def _adopted(interval_days: int) -> Progress:
    progress = _NEW
    for scheduler in (Sm2(), Ebbinghaus(), Leitner()):
        progress = scheduler.adopt(progress, interval_days)
    return progress


def _replayed_days(history: History, setting: Setting) -> int:
    """The last resort, since a replay of a big deck takes far longer than reading it."""
    progress = _NEW
    for day, rating in history[-_MOST_REPLAYED:]:
        progress = advance(progress, rating, min(day, setting.today), setting.scheduler)
    return given_interval_days(progress)


def _fsrs_difficulty(ease: float) -> float:
    """A new card's ease is the middle of FSRS's scale, and the least ease is its top."""
    return round(5 + 5 * (_NEW.ease - ease) / (_NEW.ease - _LEAST_EASE), 2)


def _within(value: float, least: float, most: float) -> float:
    return float(least if isinstance(value, float) and math.isnan(value) else min(max(value, least), most))
