"""What came of a paste or an amendment. These are stored with the update, so that a replay says the same."""

from dataclasses import dataclass
from enum import StrEnum

from domain.speaking import Slip, SpeakingSession


@dataclass(frozen=True)
class Recorded:
    added: tuple[int, ...] = ()  # session numbers
    completed: tuple[int, ...] = ()
    repeated: tuple[int, ...] = ()
    amendment_id: int | None = None  # undoes the last completion


@dataclass(frozen=True)
class Held:
    from_prose: SpeakingSession | None  # the scores that its sentences give


@dataclass(frozen=True)
class Rejected:
    problems: tuple[str, ...]
    is_template: bool = False
    is_held: bool = False


class Standing(StrEnum):
    ABSENT = "absent"
    SEEN_ONCE = "seen_once"
    ACTIVE = "active"
    RESOLVED = "resolved"


@dataclass(frozen=True)
class Shift:
    """A pattern whose standing or count an amendment changed."""

    slip: Slip
    standing: Standing
    sessions: int


@dataclass(frozen=True)
class Changed:
    before: SpeakingSession | None
    after: SpeakingSession | None  # None if it was removed
    shifts: tuple[Shift, ...]
    changes_focus: bool
    amendment_id: int | None  # None for an undo


@dataclass(frozen=True)
class Unchanged:
    pass
