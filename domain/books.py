"""A learner's place in a word book."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class BookPlan:
    book: str | None = None  # an exam's key; None while no book is studied
    per_day: int = 20
    exam_date: date | None = None  # until it comes, it decides how many a day
    vocabulary: int | None = None  # what the placement test estimated
    known_rank: int = 0  # the placement test skips the words that are at least this common
