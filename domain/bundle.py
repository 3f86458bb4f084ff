from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from domain.books import BookPlan
from domain.cards import Card
from domain.conversation import Exchange, Fact
from domain.events import Event
from domain.exercises import ExerciseResult
from domain.mistakes import Mistake, Sighting
from domain.reminders import Reminder
from domain.reviews import Review
from domain.rounds import Attempt, Checkpoint
from domain.speaking import SpeakingPreferences, SpeakingSession
from domain.voice import VoiceReplies


@dataclass(frozen=True)
class Skipped:
    where: str  # the file, and its line, row or note
    why: str  # Chinese


@dataclass(frozen=True)
class KeptRecord:
    """Another program's record that says more than ours can, kept to be written back as it came."""

    kind: str
    at: datetime
    fields: dict[str, Any]


@dataclass
class Personal:
    """Settings, and what only our own JSON holds. None is what the file does not say."""

    settings: dict[str, Any] = field(default_factory=dict)  # fields of `Learner`
    reminder: Reminder | None = None
    voice_replies: VoiceReplies | None = None
    speaking: SpeakingPreferences | None = None
    conversation: list[Exchange] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    book: BookPlan | None = None
    word_marks: dict[str, bool] = field(default_factory=dict)  # whether a word is known, by its key
    disputed_edits: list[str] = field(default_factory=list)
    writing_samples: list[tuple[datetime, Any]] = field(default_factory=list)  # as they are stored
    exercises: list[ExerciseResult] = field(default_factory=list)
    voice_notes: list[Any] = field(default_factory=list)  # as they stand in the JSON
    groups: list[Any] = field(default_factory=list)  # likewise, and only on the way out


@dataclass
class Bundle:
    """A learner's records between the store and a file, in either direction.

    Ids mean something only inside the bundle: a review names its card by the id that the card has here.
    """

    cards: list[Card] = field(default_factory=list)
    reviews: list[Review] = field(default_factory=list)  # oldest first
    events: list[Event] = field(default_factory=list)
    sightings: list[Sighting] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)  # only on the way out, since sightings give them
    sessions: list[SpeakingSession] = field(default_factory=list)
    attempts: list[Attempt] = field(default_factory=list)
    checkpoints: list[Checkpoint] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    formats: list[str] = field(default_factory=list)  # the titles of those that it was read from
    kept: list[KeptRecord] = field(default_factory=list)
    personal: Personal = field(default_factory=Personal)
