from dataclasses import dataclass
from datetime import date, datetime

from domain.cards import Rating, SchedulerName

DAILY, CHAT = "daily", "chat"  # in place of a question's format, for a card met in /daily or used in chat


@dataclass(frozen=True)
class Review:
    """One answer. `rating` is the latest, if the learner has changed it."""

    card_id: int
    created_at: datetime
    day: date
    rating: Rating
    scheduler: SchedulerName
    format: str
    answer: str = ""
    pattern: str | None = None
    id: int = 0


@dataclass(frozen=True, slots=True)
class Answer:
    """What a review says of the learner's memory."""

    day: date
    rating: Rating
    is_test: bool = True


def is_test(format: str, scheduler: str) -> bool:
    """Whether a review could have been a miss. Use in chat cannot, nor being shown a card under Ebbinghaus."""
    return format != CHAT and (format, scheduler) != (DAILY, SchedulerName.EBBINGHAUS)
