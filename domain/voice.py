from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


class VoiceReplies(StrEnum):
    """When a reply also comes as a voice note."""

    OFF = "off"
    WHEN_SPOKEN = "when_spoken"
    ALWAYS = "always"


@dataclass(frozen=True)
class Fluency:
    """How one voice note was spoken, from its first word to its last."""

    words: int
    seconds: float
    pauses: int
    pause_seconds: float


@dataclass(frozen=True)
class VoiceNote:
    at: datetime
    fluency: Fluency
