"""Estimated IELTS bands for the three criteria that a transcript and its timing can show.

The scales are set by judgement, and have not been checked against IELTS examiners. See docs/exercises.md.
"""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

import numpy as np

from coach.assessment.cefr.sample import NAME, NON_WORD, Sample
from domain.levels import Cefr
from domain.voice import Fluency

# Each gives the band at some values of a measure, in rising order of the value. Between them it is linear.
_WORDS_A_MINUTE = {40: 3, 80: 5, 105: 6, 130: 7, 160: 8.5}
_SHARE_IN_PAUSES = {0.05: 8.5, 0.15: 7, 0.3: 5.5, 0.5: 3}
_MOST_FOR_WORDS = {40: 3.5, 120: 5, 250: 6.5, 400: 8.5}  # short answers are easy to give quickly and rightly
_KEPT_ABOVE_MOST = 0.25  # so that the stronger criterion still shows
_DIVERSITY = {4: 3, 7: 5.5, 8.5: 7, 10.5: 8.5}  # different lemmas over the root of all
_HARDER_WORDS_IN_100 = {0: 3.5, 2: 4.5, 3.5: 5.5, 6: 7, 10: 8.5}  # different ones, of B1 and above
_ERRORS_IN_100 = {0.3: 8.5, 1.5: 6.5, 3: 5.5, 5: 4.5, 9: 3}
_STRUCTURES = {0: 3.5, 3: 5, 5: 6, 7: 7, 10: 8.5}  # different ones
_MOST_ACCURACY_LEAD = 1.5  # over the range of structures, since simple sentences are easy to get right
_LEVEL_FROM_BAND = ((7.0, Cefr.C1), (5.5, Cefr.B2), (4.0, Cefr.B1), (0.0, Cefr.A2))


def total(timings: Sequence[Fluency]) -> Fluency | None:
    if not timings:
        return None
    words, pauses = sum(one.words for one in timings), sum(one.pauses for one in timings)
    return Fluency(words, sum(one.seconds for one in timings), pauses, sum(one.pause_seconds for one in timings))


def bands(fluency: Fluency | None, samples: Sequence[Sample], words_said: int) -> dict[str, float]:
    """By dimension, without those that could not be measured. `samples` are of the sentences that were heard well."""
    found = {}
    if fluency:
        pace, paused = 60 * fluency.words / fluency.seconds, fluency.pause_seconds / fluency.seconds
        found["fluency"] = fmean([_band(pace, _WORDS_A_MINUTE), _band(paused, _SHARE_IN_PAUSES)], [2, 1])
    words = [word for sample in samples for word in sample.words if word not in (NAME, NON_WORD)]
    if len(words) >= min(_MOST_FOR_WORDS):
        found |= {"lexis": _lexis(samples, words), "grammar": _grammar(samples, len(words))}
    most = _band(words_said, _MOST_FOR_WORDS)
    return {name: min(band, most + _KEPT_ABOVE_MOST * (band - most)) for name, band in found.items()}


def level_of(band: float) -> Cefr:
    return next(level for least, level in _LEVEL_FROM_BAND if band >= least)


def _lexis(samples: Sequence[Sample], words: Sequence[str]) -> float:
    ranked = (pair for sample in samples for pair in zip(sample.words, sample.levels, strict=True))
    harder = len({word for word, rank in ranked if rank >= Cefr.B1.rank})
    diversity = len(set(words)) / math.sqrt(len(words))
    return fmean([_band(diversity, _DIVERSITY), _band(100 * harder / len(words), _HARDER_WORDS_IN_100)])


def _grammar(samples: Sequence[Sample], words: int) -> float:
    reach = _band(len({key for sample in samples for key in sample.structures}), _STRUCTURES)
    accuracy = _band(100 * sum(len(sample.patterns) for sample in samples) / words, _ERRORS_IN_100)
    return fmean([reach, min(accuracy, reach + _MOST_ACCURACY_LEAD)])


def _band(value: float, scale: Mapping[Any, float]) -> float:
    return float(np.interp(value, list(scale), list(scale.values())))
