from dataclasses import dataclass
from datetime import datetime, time
from enum import StrEnum

from domain.findings import Strictness
from domain.levels import STARTING_BAND, Band, Cefr


class Mode(StrEnum):
    QUIET = "quiet"
    COACH = "coach"  # also checks what members who joined say to each other


@dataclass(frozen=True)
class Group:
    chat_id: int  # Telegram's, which changes when the group becomes a supergroup
    title: str
    timezone: str
    mode: Mode = Mode.QUIET
    band: Band = STARTING_BAND
    strictness: Strictness = Strictness.NATURAL  # small points are not worth a correction in front of others
    poll_seconds: int = 30
    daily_time: time | None = None
    daily_thread_id: int | None = None
    daily_next_at: datetime | None = None
    daily_last_slot: datetime | None = None
    former_chat_id: int | None = None
    removed_at: datetime | None = None  # when the bot was taken out
    id: int = 0


@dataclass(frozen=True)
class Member:
    """A learner who has taken part in a group."""

    learner_id: int
    name: str
    has_joined: bool = False
    shares_progress: bool = False  # with the group's admins, in /class
    corrected_at: datetime | None = None  # the last correction that they had not asked for
    started_round_id: int | None = None


@dataclass(frozen=True)
class Option:
    text: str
    faulty: str = ""  # for a wrong option about a pattern: the sentence that it makes, that sentence mended, and why
    mended: str = ""
    reason: str = ""


@dataclass(frozen=True)
class PollQuestion:
    """Plain text that fits a quiz poll."""

    subject: str  # an item's English, or the right sentence
    text: str
    options: tuple[Option, ...]
    right: int
    explanation: str
    recap: str  # one line for the round's result
    card_key: str | None = None
    pattern: str | None = None
    level: Cefr | None = None


@dataclass(frozen=True)
class GroupRound:
    group_id: int
    thread_id: int | None
    started_at: datetime
    questions: tuple[PollQuestion, ...]
    seconds: int  # for each question
    next_at: datetime | None  # of the next question or the result; None once it is over
    is_daily: bool = False
    asked: int = 0
    is_stopped: bool = False
    id: int = 0


@dataclass(frozen=True)
class SentPoll:
    id: str
    round_id: int
    number: int  # its place among the round's questions, from 0
    message_id: int
    closes_at: datetime


@dataclass(frozen=True)
class Vote:
    learner_id: int
    round_id: int
    number: int
    is_right: bool


@dataclass(frozen=True)
class Tally:
    """One member's answers to the group's polls."""

    learner_id: int
    name: str
    right: int
    answered: int
    last_at: datetime
