"""From measures to a score. The weights are set by judgement, and `python -m training.levels` fits the lines."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import fmean

CALIBRATION = Path(__file__).with_name("calibration.json")
MIDDLE = 3.5
_FURTHEST = 3.5  # levels from the middle, so that no one measure decides
# Simple text is easy to get right, so accuracy reads at most this far above range and complexity.
_ACCURACY = frozenset({"grammar", "spelling"})
_MOST_ACCURACY_LEAD = 1.5
# Model-written essays are taken to lie further apart than examiners' levels do, so their scale is stretched.
_STRETCH = {"essay": 1.15, "chat": 1.0}
_PIVOT = 2.8

# How much a learner writes in an essay says much of their level; how long they have chatted says nothing.
WEIGHTS: Mapping[str, Mapping[str, float]] = {
    "essay": {
        "breadth": 0.24,
        "diversity": 0.04,
        "word_level": 0.13,
        "rarity": 0.04,
        "word_length": 0.05,
        "complexity": 0.10,
        "variety": 0.16,
        "grammar": 0.15,
        "spelling": 0.09,
    },
    "chat": {
        "diversity": 0.06,
        "word_level": 0.22,
        "rarity": 0.10,
        "word_length": 0.06,
        "turn_length": 0.10,
        "complexity": 0.20,
        "grammar": 0.22,
        "spelling": 0.04,
    },
}


@dataclass(frozen=True)
class Line:
    """How one measure runs with the level."""

    at_middle: float
    per_level: float


# Set by judgement, since a model's imitations are too well spelt: 3 slips in 100 words at A1, and 1 at B2.
SET_LINES = {"spelling": Line(at_middle=3.85, per_level=0.25)}


@dataclass(frozen=True)
class Scale:
    weights: Mapping[str, float]
    lines: Mapping[str, Line]
    stretch: float

    def readings(self, measures: Mapping[str, float]) -> dict[str, float]:
        """The level that each measure alone suggests."""
        offsets = {name: (measures[name] - line.at_middle) / line.per_level for name, line in self.lines.items()}
        return {name: MIDDLE + min(max(offset, -_FURTHEST), _FURTHEST) for name, offset in offsets.items()}

    def score(self, measures: Mapping[str, float]) -> float:
        readings = self.readings(measures)
        attempted = self._mean({name: level for name, level in readings.items() if name not in _ACCURACY})
        readings |= {name: min(readings[name], attempted + _MOST_ACCURACY_LEAD) for name in _ACCURACY}
        return _PIVOT + self.stretch * (self._mean(readings) - _PIVOT)

    def _mean(self, readings: Mapping[str, float]) -> float:
        return fmean(readings.values(), [self.weights[name] for name in readings])


@cache
def scale_for(genre: str) -> Scale:
    fitted = json.loads(CALIBRATION.read_text("utf-8"))[genre]
    return Scale(WEIGHTS[genre], {name: Line(**line) for name, line in fitted.items()} | SET_LINES, _STRETCH[genre])
