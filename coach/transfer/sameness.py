"""Finds which of a file's records are not stored yet, so that a second import adds no duplicates."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from datetime import datetime
from typing import TypeVar

T = TypeVar("T")


def unseen(incoming: Iterable[T], known: Iterable[T], identity: Callable[[T], Hashable]) -> list[T]:
    """Return the incoming records not yet known. Each known one cancels one like it, so that a true repeat stays."""
    left, fresh = Counter(map(identity, known)), []
    for record in incoming:
        if left[key := identity(record)]:
            left[key] -= 1
        else:
            fresh.append(record)
    return fresh


def second(at: datetime) -> datetime:
    """Round a time down to the second, since files keep no fractions."""
    return at.replace(microsecond=0)
