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
