from dataclasses import dataclass
from datetime import date
from enum import IntEnum, StrEnum

from domain.levels import Cefr

DEFAULT_RETENTION = 0.9


class CardType(StrEnum):
    WORD = "word"  # short phrases too
    SENTENCE = "sentence"
    USAGE = "usage"


class CardCategory(StrEnum):
    ACADEMIC = "academic"
    DAILY = "daily"
    IDIOM = "idiom"
    PHRASAL_VERB = "phrasal-verb"
    GRAMMAR = "grammar"
    COLLOCATION = "collocation"


@dataclass(frozen=True)
class Item:
    """What a card teaches. A field that nobody could fill is empty."""

    english: str
    chinese: str = ""  # glosses of one sense, joined by ；
    type: CardType = CardType.WORD
    category: CardCategory = CardCategory.DAILY
    level: Cefr | None = None
    part_of_speech: str = ""  # n, v, adj, adv, prep, conj or phr
    pronunciation: str = ""  # IPA between slashes
    example: str = ""
    example_chinese: str = ""
    collocations: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()
    note: str = ""
    faulty: str = ""  # the example, as a learner would get it wrong


class Rating(IntEnum):
    FORGOT = 1
    FAMILIAR = 2  # wrong, but known once seen
    HARD = 3
    GOOD = 4
    EASY = 5

    @property
    def is_recalled(self) -> bool:
        return self >= Rating.HARD


class SchedulerName(StrEnum):
    FSRS = "fsrs"
    SM2 = "sm2"
    EBBINGHAUS = "ebbinghaus"
    LEITNER = "leitner"


class Mastery(StrEnum):
    NEW = "new"
    LEARNING = "learning"
    REVIEWING = "reviewing"
    MASTERED = "mastered"


@dataclass(frozen=True)
class Progress:
    """Every scheduler's memory of a card. Each review updates them all, so switching loses nothing."""

    due: date | None  # a study day; None while the card waits its turn to enter
    last_reviewed: date | None = None
    review_count: int = 0
    difficulty: int = 1  # rises with each miss
    stability_days: float | None = None  # FSRS
    fsrs_difficulty: float | None = None
    interval_days: int = 1  # SM-2
    ease: float = 2.5
    level: int = 0  # Ebbinghaus
    box: int = 1  # Leitner


@dataclass(frozen=True)
class Card:
    id: int
    item: Item
    progress: Progress
    created: date
    deck: str = ""
    tags: tuple[str, ...] = ()
    suspended: bool = False
    from_set: bool = False  # handed out by a themed set or a word book, and not chosen by the learner
