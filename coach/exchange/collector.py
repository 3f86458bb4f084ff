"""Holding back the garbage collector during bulk work."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_USUAL_THRESHOLD, _SLOW_THRESHOLD = gc.get_threshold()[0], 100_000


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Nearly all that an import makes lives to its end, so looking for garbage at the usual pace only costs time."""
    gc.set_threshold(_SLOW_THRESHOLD)
    try:
        yield
    finally:
        gc.set_threshold(_USUAL_THRESHOLD)  # not the one found on entry, for two imports may overlap
