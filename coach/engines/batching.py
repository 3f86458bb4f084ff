"""How much work one call to a model takes on."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from typing import TypeVar

Token = TypeVar("Token")
Result = TypeVar("Result")

_BATCH_TOKENS = 256
_MOST_LANES = 2  # each holds some 60 MB, and two keep up with Telegram
_MOST_THREADS = 4  # more only wait for each other on texts this short


class Lanes:
    """Runs a model's batches side by side, each on one core.

    A short text is hundreds of small steps. Cores that share each step spend longer waking each other than they save.
    """

    def __init__(self, name: str, batch_tokens: int = _BATCH_TOKENS) -> None:
        self._batch_tokens = batch_tokens
        self.count = min(threads(), _MOST_LANES)
        self._pool = ThreadPoolExecutor(self.count, name)

    def map(
        self, model: Callable[[list[list[Token]]], Iterable[Result]], rows: Sequence[list[Token]]
    ) -> Iterator[tuple[int, Result]]:
        """The index of each row, with the model's result for it."""
        lengths = [len(row) for row in rows]
        share = -(-len(rows) // self.count) * max(lengths, default=0)  # so that a few rows still fill every lane
        batches = list(by_length(lengths, min(self._batch_tokens, share)))
        batches.sort(key=lambda batch: -len(batch) * len(rows[batch[0]]))  # largest first, so the lanes end together
        run = self._pool.map if len(batches) > 1 else map
        for batch, results in zip(batches, run(model, ([rows[i] for i in batch] for batch in batches)), strict=True):
            yield from zip(batch, results, strict=True)


def by_length(lengths: Sequence[int], batch_tokens: int = _BATCH_TOKENS) -> Iterator[list[int]]:
    """Indices in batches of one length each, capped in size.

    Padding changes int8 rounding by enough to change a verdict, so a row's padding must not depend on its batch.
    """
    for length, group in groupby(sorted(range(len(lengths)), key=lengths.__getitem__), key=lengths.__getitem__):
        indices, size = list(group), max(batch_tokens // length, 1)
        yield from (indices[start : start + size] for start in range(0, len(indices), size))


def filled(row: list[Token], filler: Token, step: int) -> list[Token]:
    """Up to the next multiple of `step`, so that more rows share a batch."""
    return row + [filler] * (-len(row) % step)


def threads() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_THREADS)
