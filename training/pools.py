"""Examples as arrays of token ids, a file for each kind of text."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

from coach.engines.encoder import Pieces
from coach.patterns.naming.words import end_of_turn, windows
from coach.text.plain import plain
from training.examples import Example
from training.tag_set import UNSURE, nearest_tag

NO_WORD, NO_LABEL = -1, -2  # in place of a tag's number


@dataclass(frozen=True)
class Pool:
    ids: np.ndarray  # every example's tokens, end to end
    labels: np.ndarray  # for each token
    lengths: np.ndarray  # for each example

    @classmethod
    def joined(cls, pools: Sequence["Pool"]) -> "Pool":
        return cls(*(np.concatenate([getattr(pool, field.name) for pool in pools]) for field in fields(cls)))

    @classmethod
    def read(cls, path: Path) -> "Pool":
        return cls(**np.load(path))

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez(file, **vars(self))


def encode(examples: Iterable[Example], pieces: Pieces, tags: Sequence[str]) -> Pool:
    numbers = {tag: number for number, tag in enumerate(tags)} | {UNSURE: NO_LABEL}
    ids, labels, lengths = [], [], []
    for example in examples:
        before, done = [word.piece for word in end_of_turn(plain(example.before))], 0
        for window in windows([word for word, _ in example.tagged]):
            tokens, starts = pieces.encode([word.piece for word in window], () if done else before)
            ids += tokens
            labels += _by_token(len(tokens), starts, [tag for _, tag in example.tagged[done:]], numbers)
            lengths.append(len(tokens))
            done += len(window)
    return Pool(np.array(ids, np.int32), np.array(labels, np.int16), np.array(lengths, np.int64))


def _by_token(length: int, starts: list[int], tags: list[str], numbers: Mapping[str, int]) -> list[int]:
    labels = [NO_WORD] * length
    for start, tag in zip(starts, tags, strict=False):
        labels[start] = numbers[nearest_tag(tag, numbers)]
    return labels
