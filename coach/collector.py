"""Holding back the garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_USUAL_THRESHOLD, _SLOW_THRESHOLD = 10_000, 100_000


def keep_what_is_loaded() -> None:
    """The collector would walk the word lists again and again, and everything stops while it does."""
    gc.freeze()
    gc.set_threshold(_USUAL_THRESHOLD)  # at Python's own 700, it takes a twelfth of a busy bot's time


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Nearly all that an import makes lives to its end, so looking for garbage at the usual pace only costs time."""
    gc.set_threshold(_SLOW_THRESHOLD)
    try:
        yield
    finally:
        gc.set_threshold(_USUAL_THRESHOLD)  # not the one found on entry, for two imports may overlap
