from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from domain.levels import Band


@dataclass(frozen=True)
class Exchange:
    """One turn of the chat. `said` is empty when the coach spoke first, as it does to open a topic."""

    said: str
    reply: str


@dataclass(frozen=True)
class Invitation:
    """A chance to use a due word or an active pattern."""

    question: str  # may be empty for a word
    word: str = ""  # which the reply must not give away


class FactKind(StrEnum):
    NAME = "name"
    WORK = "work"
    HOME = "home"
    FAMILY = "family"
    PET = "pet"
    LIKING = "liking"
    PLAN = "plan"


@dataclass(frozen=True)
class Fact:
    """Something that the learner said about their life, in their own words."""

    kind: FactKind
    text: str
    said_at: datetime


@dataclass(frozen=True)
class ReplyRequest:
    """All that a reply depends on."""

    message: str
    band: Band
    history: tuple[Exchange, ...] = ()
    topic: str | None = None  # the key of a topic or role-play
    known_words: frozenset[str] = frozenset()  # lemmas that the learner has used
    simplify: bool = False  # say the last reply again more simply, instead of answering `message`
    invitations: tuple[Invitation, ...] = ()  # the best first
    facts: tuple[str, ...] = ()  # as a model is told them
    next_line: str = ""  # of a role-play's script, which ends the reply
    from_earlier_days: int = 0  # so many of the first exchanges came before a break of hours
    chat: str = ""  # names the conversation, so that the local model finds what it has read of it

    @property
    def sitting(self) -> tuple[Exchange, ...]:
        """The exchanges whose requests still hold."""
        return self.history[self.from_earlier_days :]
