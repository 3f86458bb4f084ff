"""Measure the range, complexity and accuracy of a learner's text. Each measure rises with the CEFR level."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import TypeVar

from coach.assessment.cefr.sample import NAME, NON_WORD, Sample
from coach.assessment.cefr.structures import WORTH
from coach.lexicon.spelling_data import zipf_frequencies

T = TypeVar("T")

# Counts of distinct things grow with the text, so they are taken over stretches of a fixed length.
_DIVERSITY_STRETCH, _VOCABULARY_STRETCH, _ESSAY_STRETCH = 40, 150, 300
_COMMON_ZIPF, _RARE_ZIPF = 5.5, 3.0  # past these, a word is no commoner or rarer for our purpose
_HARDEST_RANK = 5
_LONGEST_TURN = 40
_TIMES_TO_RECUR, _RECURRING_COST = 3, 1.5
# One error in this many words is taken as none: the checker's own false alarms come to about that.
_ERROR_FLOOR = 1 / 100
_DOUBT_FLOOR = 1 / 100


def measure(samples: Sequence[Sample]) -> dict[str, float]:
    """Compute each measure over the samples, of which at least one must have a real word."""
    count = sum(len(sample.words) for sample in samples)
    real = [word for sample in samples for word in sample.words if word not in (NAME, NON_WORD)]
    levelled = [pair for sample in samples for pair in zip(sample.words, sample.levels, strict=True)]
    content = [pair for stretch in _stretches(levelled, _VOCABULARY_STRETCH) for pair in set(stretch) if pair[1]]
    structures = Counter(key for sample in samples for key in sample.structures if key in WORTH)
    zipfs = zipf_frequencies()
    rarities = (_COMMON_ZIPF - min(max(zipfs.get(word, 0), _RARE_ZIPF), _COMMON_ZIPF) for word, _ in content)
    return _doubt(samples, count) | {
        "breadth": math.sqrt(fmean(len(set(stretch)) for stretch in _stretches(real, _ESSAY_STRETCH))),
        "diversity": fmean(len(set(stretch)) / len(stretch) for stretch in _stretches(real, _DIVERSITY_STRETCH)),
        "word_level": math.sqrt(sum(min(rank, _HARDEST_RANK) - 1 for _, rank in content) / max(len(content), 1)),
        "rarity": math.fsum(rarities) / max(len(content), 1),
        "word_length": sum(sample.letters for sample in samples) / len(real),
        "turn_length": math.log(fmean(min(len(sample.words), _LONGEST_TURN) for sample in samples)),
        "complexity": math.sqrt(sum(WORTH[key] * uses for key, uses in structures.items()) / count),
        "variety": _variety(structures, count),
        "grammar": -math.log(_error_cost(samples) / count + _ERROR_FLOOR),
        "spelling": -math.log(sum(sample.misspellings for sample in samples) / count + _ERROR_FLOOR),
    }


def _doubt(samples: Sequence[Sample], words: int) -> dict[str, float]:
    """Nothing unless the encoder read most of the words. A small host has none, and older samples lack it."""
    read = [(sample.doubt, len(sample.words)) for sample in samples if sample.doubt is not None]
    if 2 * sum(size for _, size in read) <= words:
        return {}
    return {"doubt": -math.log(fmean(*zip(*read, strict=True)) + _DOUBT_FLOOR)}


def _stretches(items: Sequence[T], length: int) -> list[Sequence[T]]:
    """Of equal length, overlapping as little as will cover the whole."""
    spare = len(items) - length
    if spare <= 0:
        return [items]
    steps = math.ceil(spare / length)
    return [items[start : start + length] for start in (spare * step // steps for step in range(steps + 1))]


def _variety(structures: Counter[str], words: int) -> float:
    """The worth of the different structures that a stretch of an essay's length can be expected to hold."""
    share = min(_ESSAY_STRETCH / words, 1)
    return sum(WORTH[key] * (1 - (1 - share) ** uses) for key, uses in structures.items())


def _error_cost(samples: Sequence[Sample]) -> float:
    """An error that keeps coming back is a gap, where a single one may be a slip."""
    patterns = Counter(pattern for sample in samples for pattern in sample.patterns)
    return sum(times * (_RECURRING_COST if times >= _TIMES_TO_RECUR else 1) for times in patterns.values())
