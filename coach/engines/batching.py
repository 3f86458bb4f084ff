"""How much work one call to a model takes on."""

import os
from collections.abc import Iterator, Sequence
from itertools import groupby

_BATCH_TOKENS = 384
_MOST_THREADS = 4  # more only wait for each other on texts this short


def by_length(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Indices in batches of one length each, capped in size.

    Padding changes int8 rounding by enough to change a verdict. Without it, a result is the same in any batch.
    """
    for length, group in groupby(sorted(range(len(lengths)), key=lengths.__getitem__), key=lengths.__getitem__):
        indices, size = list(group), max(_BATCH_TOKENS // length, 1)
        yield from (indices[start : start + size] for start in range(0, len(indices), size))


def threads() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_THREADS)
