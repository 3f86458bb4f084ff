from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from domain.cards import CardCategory, CardType
from domain.levels import Cefr


class DueState(StrEnum):
    DUE = "due"
    OVERDUE = "overdue"
    UPCOMING = "upcoming"
    UNSEEN = "unseen"
    SUSPENDED = "suspended"


@dataclass(frozen=True)
class CardFilter:
    text: str = ""
    type: CardType | None = None
    category: CardCategory | None = None
    level: Cefr | None = None
    collection: str = ""  # a deck or a tag
    least_difficulty: int = 0
    added_since: date | None = None
    state: DueState | None = None
