"""Fitting the sound probes: linear discriminants on the frames of words that the experts found right."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from coach.clarity.sounds import SILENCE, SOUNDS, Array, Probes, best_shares, even_shares, sounds_of
from training.clarity.readings import Reading

_WELL_SAID = 0.95
_UNUSED = -1
_PASSES = 3
_SHRINKAGE, _PRIOR_FRAMES = 0.05, 5


class Fold:
    """Some speakers' frames, and the sums that a discriminant is made from."""

    def __init__(self, readings: Sequence[Reading]) -> None:
        self.readings = readings
        labels = [_labels(reading, None) for reading in readings]
        used = (one.frames.states[:, label != _UNUSED] for one, label in zip(readings, labels, strict=True))
        self._states = np.concatenate(list(used), axis=1, dtype=np.float32)
        self.products = self._states.transpose(0, 2, 1) @ self._states
        self._count(labels)

    def realign(self, probes: Probes) -> None:
        self._count([_labels(one, probes.log_chances(one.frames.states).mean(axis=0)) for one in self.readings])

    def _count(self, labels: list[NDArray[np.int_]]) -> None:
        joined = np.concatenate(labels)
        one_hot = np.eye(len(SOUNDS), dtype=np.float32)[joined[joined != _UNUSED]]
        self.counts, self.sums = one_hot.sum(axis=0), one_hot.T @ self._states


def settled_folds(groups: Sequence[Sequence[Reading]]) -> list[Fold]:
    """The labels give no times, so a word's frames are shared evenly among its sounds, then as the probes hear them."""
    folds = [Fold(group) for group in groups]
    for _ in range(_PASSES):
        probes = fit_probes(folds)
        for fold in folds:
            fold.realign(probes)
    return folds


def fit_probes(folds: Sequence[Fold]) -> Probes:
    counts, sums, products = (
        np.sum([getattr(fold, name) for fold in folds], axis=0, dtype=np.float64)
        for name in ("counts", "sums", "products")
    )
    centre = sums.sum(axis=1, keepdims=True) / counts.sum()
    between = (sums / np.maximum(counts, 1)[:, None]).transpose(0, 2, 1) @ sums
    within = (products - between) / counts.sum()
    width = within.shape[1]
    within += _SHRINKAGE * np.trace(within, axis1=1, axis2=2)[:, None, None] / width * np.eye(width)
    offsets = ((sums - counts[:, None] * centre) / (counts + _PRIOR_FRAMES)[:, None]).transpose(0, 2, 1)
    weights = np.linalg.solve(within, offsets)
    biases = -(offsets * weights).sum(axis=1, keepdims=True) / 2 - centre @ weights
    return Probes(weights.astype(np.float32), biases.astype(np.float32))


def _labels(reading: Reading, heard: Array | None) -> NDArray[np.int_]:
    aligned = reading.aligned
    labels = np.full(len(aligned.path), SILENCE)
    for word, span, mark in zip(aligned.words, aligned.spans, reading.marks, strict=True):
        sounds, frames = sounds_of(word), len(labels[span.sound])
        shares = even_shares(frames, len(sounds)) if heard is None else best_shares(heard[span.sound][:, sounds])
        labels[span.sound] = sounds[shares] if mark >= _WELL_SAID else _UNUSED
    return labels
