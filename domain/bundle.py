from dataclasses import dataclass, field

from domain.cards import Card
from domain.events import Event
from domain.mistakes import Mistake, Sighting
from domain.reviews import Review
from domain.rounds import Attempt, Checkpoint
from domain.speaking import SpeakingSession


@dataclass(frozen=True)
class Skipped:
    where: str  # the file, and its line, row or note
    why: str  # Chinese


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
