from dataclasses import dataclass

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
