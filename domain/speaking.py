import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

NATIVE = "native"  # 0–100, and higher is better
DIMENSIONS = ("fluency", "lexis", "grammar", "pronunciation", "discourse", "interaction", "listening")  # 1–10
SCORED = (NATIVE, *DIMENSIONS)
MOCK_TOPIC = "Mock test: "  # opens the topic of a session that /mock made


class Tag(StrEnum):
    GRAMMAR = "G"
    VOCABULARY = "V"
    UNNATURAL = "N"
    FLUENCY = "F"
    PRONUNCIATION = "P"


@dataclass(frozen=True)
class Slip:
    """One fix line of a report."""

    tag: Tag
    label: str  # "G1"; empty for one that is known only from an imported mistake bank
    note: str  # the line's free text: "tell -> told (past event)"
    pattern: str = ""  # its key in the mistake bank
    title: str = ""  # for a pattern that the catalogue lacks
    reason: str = ""  # Chinese, when the checker found the same fault


@dataclass(frozen=True)
class SpeakingSession:
    number: int  # from 1, in the order of arrival; 0 until it is stored
    date: dt.date
    cefr: str
    ielts: float | None
    scores: Mapping[str, int | None]  # for each of SCORED; None is NA
    transcript: str = ""  # with its tags
    slips: tuple[Slip, ...] = ()
    focus_applied: str | None = None  # None when the report has no such line
    expressions: tuple[str, ...] = ()
    did_well: str = ""
    focus_next: str = ""
    topic: str = ""
    coach_note: str = ""
    cleared: tuple[str, ...] = ()  # patterns for which an imported mistake bank counts this session as clean
    report: str = ""  # the whole text
    fingerprint: str = ""  # of the report as it first came, so that it is known again after an amendment
    recorded_at: dt.datetime | None = None


class CoachStyle(StrEnum):
    FRIENDLY = "friendly"
    STRICT = "strict"
    EXAMINER = "examiner"
    DEBATER = "debater"


@dataclass(frozen=True)
class SpeakingPreferences:
    style: CoachStyle = CoachStyle.FRIENDLY
    topics: str = ""
    in_english: bool = False  # the diagnoses


@dataclass(frozen=True)
class Amendment:
    """What one change replaced."""

    id: int
    before: SpeakingSession
    was_removal: bool
