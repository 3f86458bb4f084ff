from dataclasses import dataclass, field
from datetime import date


@dataclass(frozen=True)
class StudyDay:
    """One day's chat, added up. Only first attempts count."""

    day: date
    messages: int = 0
    corrected: int = 0  # at the learner's own profile
    faulty: int = 0  # at `natural`
    scored: int = 0
    score_sums: dict[str, int] = field(default_factory=dict)
    categories: dict[str, int] = field(default_factory=dict)
