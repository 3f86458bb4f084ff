"""Every pool of a run, and batches drawn from them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from coach.engines.encoder import PAD_ID
from training.pools import NO_WORD, Pool
from training.run import Run


@dataclass(frozen=True)
class Batch:
    examples: Tensor  # their numbers among all examples
    ids: Tensor
    labels: Tensor


class Stock:
    def __init__(self, run: Run) -> None:
        pools = {path.stem: Pool.read(path) for path in sorted(run.folder.glob("*.npz"))}
        whole = Pool.joined(list(pools.values()))
        ends = np.cumsum([len(pool.lengths) for pool in pools.values()])
        self.examples = {
            n: np.arange(end - len(p.lengths), end) for (n, p), end in zip(pools.items(), ends, strict=True)
        }
        self._size, self._lengths = run.size, whole.lengths
        self._ids, self._labels, self._counts = (torch.tensor(array) for array in vars(whole).values())
        self._starts = self._counts.cumsum(0) - self._counts

    def draw(self, mix: Mapping[str, int], rng: np.random.Generator) -> np.ndarray:
        """So many examples of each pool. None comes twice before all have come once."""
        drawn = [np.resize(rng.permutation(self.examples[name]), int(n * self._size)) for name, n in mix.items()]
        return rng.permutation(np.concatenate(drawn))

    def grouped(self, examples: np.ndarray, tokens: int) -> list[np.ndarray]:
        """Examples of like length, so that little of a batch is padding. The longest of each group is its first."""
        ordered = examples[np.argsort(-self._lengths[examples], kind="stable")]
        groups, start = [], 0
        while start < len(ordered):
            groups.append(ordered[start : start + max(tokens // self._lengths[ordered[start]], 1)])
            start += len(groups[-1])
        return groups

    def batch(self, group: np.ndarray) -> Batch:
        examples = torch.from_numpy(group)
        offsets = torch.arange(self._lengths[group[0]])
        present = offsets < self._counts[examples, None]
        places = (self._starts[examples, None] + offsets) * present  # padding points at a token that starts no word
        ids, labels = self._ids[places].where(present, PAD_ID), self._labels[places].where(present, NO_WORD)
        return Batch(examples, ids.long(), labels.long())

    def batches(self, examples: np.ndarray, tokens: int) -> Iterator[Batch]:
        return map(self.batch, self.grouped(examples, tokens))
