from dataclasses import dataclass


@dataclass(frozen=True)
class SpeakingSession:
    number: int
