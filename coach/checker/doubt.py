"""Defines `Doubt`: how likely a word of a text is to be wrong, whether or not anything can mend it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

DOUBTED = 0.6  # from here up, a word is likelier wrong than right: a correction that keeps it may be incomplete
SURELY_WRONG = 0.8  # from here up, doubt alone is ground for a block, if something can then mend the word


@dataclass(frozen=True, slots=True)
class Doubt:
    """The chance that the word at `start:end` is wrong. A missing word counts at the next, or a clause's last."""

    start: int
    end: int
    chance: float


@runtime_checkable
class Doubts(Protocol):
    """A source that can say how much it doubts each word."""

    def doubts(self, texts: Sequence[str], befores: Sequence[str]) -> list[list[Doubt]]: ...
