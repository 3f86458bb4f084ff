from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

ONLY_SPOKEN = ("fluency-", "pronunciation-")  # patterns whose keys start so cannot be re-tested in writing


class Origin(StrEnum):
    CHAT = "chat"
    REVIEW = "review"
    SPEAKING = "speaking"
    GROUP = "group"
    IMPORT = "import"
    ESSAY = "essay"
    TRANSLATION = "translation"


CHECKED_HERE = (Origin.CHAT, Origin.REVIEW, Origin.ESSAY, Origin.TRANSLATION)  # corrected by our own checker


class Evidence(StrEnum):
    MISTAKE = "mistake"
    CLEAN = "clean"  # used rightly, or absent from a speaking session that gave it the chance
    PASSED = "passed"  # a re-test
    CARRIED = "carried"  # a box and a due day that another program had set


@dataclass(frozen=True)
class Sighting:
    """One piece of evidence about one pattern. The mistake bank is derived from these alone."""

    pattern: str
    evidence: Evidence
    origin: Origin
    session: str  # the study day in ISO form; for a speaking session, "s" and its number
    at: datetime  # sessions are ordered by this
    day: date
    wrong: str = ""
    right: str = ""
    reason: str = ""
    title: str = ""  # for a pattern that the catalogue lacks
    ref: int | None = None  # the event or review that it came from
    box: int | None = None  # with CARRIED
    due: date | None = None
    complete: bool | None = True  # whether `right` is right English, as in `Verdict`


@dataclass(frozen=True)
class SessionTally:
    """One pattern in one session."""

    day: date
    began_at: datetime
    mistakes: int = 0
    last_mistake_at: datetime | None = None
    last_passed_at: datetime | None = None
    was_clean: bool = False


@dataclass(frozen=True)
class Mistake:
    """A pattern's row in the bank."""

    pattern: str
    title: str
    occurrences: int
    sessions: int
    first_seen: date
    last_seen: date
    is_recurring: bool
    clean_streak: int
    box: int
    due: date | None  # of its re-test; None once it is resolved

    @property
    def is_resolved(self) -> bool:
        return self.due is None
