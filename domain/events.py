from dataclasses import dataclass
from datetime import datetime

from domain.findings import Scores, Verdict
from domain.learner import LevelFeedback
from domain.levels import Band


@dataclass(frozen=True)
class CefrSignals:
    """What one message suggests about its writer's level."""

    range: str  # a level, or "unknown"
    complexity: str  # simple, compound or complex
    confidence: str  # low, medium or high


UNSCORED = Scores(-1, -1, -1, -1, -1)  # of an imported message that came with none


@dataclass(frozen=True)
class Assessment:
    verdict: Verdict
    scores: Scores
    lemmas: tuple[str, ...]
    signals: CefrSignals


@dataclass(frozen=True)
class Event:
    """One practice message."""

    learner_id: int
    message_id: int
    created_at: datetime
    assessment: Assessment
    output_level: Band
    level_feedback: LevelFeedback | None
    first_attempt: bool  # not an edit, nor a correction sent back
    withdrawn: bool = False  # the learner said 我没写错, so it reads as a pass
    id: int = 0

    @property
    def verdict(self) -> Verdict:
        return self.assessment.verdict
