from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from domain.cards import DEFAULT_RETENTION, SchedulerName
from domain.findings import Strictness
from domain.levels import STARTING_BAND, Band, Cefr


class LevelFeedback(StrEnum):
    TOO_HARD = "too_hard"
    TOO_EASY = "too_easy"
    AUTO = "auto"


@dataclass(frozen=True)
class Learner:
    id: int  # Telegram's user id
    created_at: datetime
    timezone: str
    strictness: Strictness = Strictness.EXAM
    band: Band = STARTING_BAND
    band_is_fixed: bool = False
    band_held_since: datetime | None = None  # after "too hard", nothing automatic raises the band
    band_floor: Band | None = None  # after "harder", the estimate does not pull the band below this
    band_raised_at: datetime | None = None
    level_feedback: LevelFeedback | None = None  # recorded with the next practice message
    topic: str | None = None
    history_from: int = 0  # the first exchange that replies still remember
    awaited_command: str | None = None  # takes the next message as its argument
    awaited_since: datetime | None = None
    digressed_at: datetime | None = None  # the last message that was not chat
    last_tap: str | None = None
    last_tap_at: datetime | None = None
    editable_message_id: int | None = None  # the last message that came to nothing
    scheduler: SchedulerName = SchedulerName.FSRS
    desired_retention: float = DEFAULT_RETENTION  # the chance of recall at which FSRS makes a card due
    fsrs_weights: tuple[float, ...] = ()  # empty for the library's
    fitted_through: int = 0  # the id of the last review that a fit has read
    backlog_since: date | None = None  # the backlog is the cards that were overdue on this day
    backlog_per_day: int | None = None
    new_per_day: int = 20  # of the cards that wait their turn
    admitted_on: date | None = None  # the last study day on which some of them entered
    patterns_listed_on: date | None = None
    target_exam: str | None = None
    reviews_by_ear: bool = False  # dictation is among the formats of a review
    estimate: float | None = None  # A1 is 1.0 and C2 is 6.0

    @property
    def level(self) -> Cefr:
        """Our best guess, for choosing what to teach."""
        return self.band.ceiling if self.estimate is None else Cefr.of_rank(self.estimate)
