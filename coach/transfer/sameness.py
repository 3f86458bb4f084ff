"""Finds which of a file's records are not stored yet, so that a second import adds no duplicates."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from datetime import datetime
from typing import TypeVar

T = TypeVar("T")


def unseen(incoming: Iterable[T], known: Iterable[T], identity: Callable[[T], Hashable]) -> list[T]:
    """Each known record cancels one like it, so that a true repeat stays."""
    left, fresh = Counter(map(identity, known)), []
    for record in incoming:
        if left[key := identity(record)]:
            left[key] -= 1
        else:
            fresh.append(record)
    return fresh


def second(at: datetime) -> datetime:
    """Files keep no fractions."""
    return at.replace(microsecond=0)
