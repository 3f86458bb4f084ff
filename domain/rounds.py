from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from domain.cards import Item, Rating
from domain.levels import Cefr
from domain.questions import Format, Question


class RoundKind(StrEnum):
    REVIEW = "review"
    FAST = "fast"
    QUIZ = "quiz"
    MISTAKES = "mistakes"
    GROUP = "group"  # only as an attempt: a member's part in a group's polls


@dataclass(frozen=True)
class Slot:
    """Something to ask: a card, a mistake pattern, or in a quiz an item of the bank."""

    card_id: int | None = None
    item: Item | None = None
    is_retry: bool = False  # a miss that returns once, unscored
    pattern: str | None = None


@dataclass(frozen=True)
class OpenQuestion:
    slot: Slot
    item: Item
    question: Question
    review_count: int  # the card's when it was asked; if that has changed, the answer is not saved
    hints_shown: int = 0
    tries: int = 0
    unrated_answer: str | None = None  # set once the solution is shown and the learner is to rate themselves


@dataclass(frozen=True)
class Scored:
    english: str
    level: Cefr | None
    rating: Rating
    card_id: int | None
    review_id: int | None
    pattern: str | None = None


@dataclass(frozen=True)
class Round:
    id: int
    kind: RoundKind
    started_at: datetime
    active_at: datetime
    pending: tuple[Slot, ...] = ()
    size: int = 0  # questions to be scored; a fast round has no end
    collection: str = ""  # the deck or tag that it is limited to
    step: int = 0  # in every button, so that one for an earlier question does nothing
    current: OpenQuestion | None = None
    scored: tuple[Scored, ...] = ()
    formats: tuple[Format, ...] = ()
    streak: int = 0  # +n right or -n wrong in a row
    is_eased: bool = False
    last_right_answer: str = ""  # so that the same message sent twice does not fail the next card


@dataclass(frozen=True)
class Attempt:
    """A round that has ended."""

    kind: RoundKind
    started_at: datetime
    seconds: int
    asked: int
    right: int
    level: Cefr | None  # the commonest among its items
    exam: str | None


@dataclass(frozen=True)
class Checkpoint:
    created_at: datetime
    asked: int
    right: int
    estimate: float  # A1 is 1.0 and C2 is 6.0
    writing_score: float | None = None  # what the chat alone suggested at the time

    @property
    def passed(self) -> bool:
        return 2 * self.right > self.asked
