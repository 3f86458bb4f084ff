"""Turn measures into a CEFR score. `python -m training.levels` fits the lines and most weights (docs/estimate.md)."""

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
_ACCURACY = frozenset({"doubt", "grammar", "spelling"})
_MOST_ACCURACY_LEAD = 1.5

# These and the measures of accuracy share what weight is left, as a fit to examiners' grades divides it.
# How much a learner writes in an essay says much of their level; how long they have chatted says nothing.
FITTED = {"essay": ("breadth", "variety", "complexity"), "chat": ("turn_length", "complexity")}
# Set by judgement. The graded interviews have no spelling, and all are on the same easy subjects.
SET_WEIGHTS: Mapping[str, Mapping[str, float]] = {
    "essay": {"word_level": 0.13, "rarity": 0.03, "word_length": 0.04, "diversity": 0.03, "spelling": 0.07},
    "chat": {"word_level": 0.20, "rarity": 0.08, "word_length": 0.06, "diversity": 0.05, "spelling": 0.04},
}


@dataclass(frozen=True)
class Line:
    """The straight line that relates one measure to the CEFR level."""

    at_middle: float
    per_level: float


# Set by judgement, since a model's imitations are too well spelt: 3 slips in 100 words at A1, and 1 at B2.
SET_LINES = {"spelling": Line(at_middle=3.85, per_level=0.25)}


@dataclass(frozen=True)
class Scale:
    weights: Mapping[str, float]
    lines: Mapping[str, Line]

    def score(self, measures: Mapping[str, float]) -> float:
        readings = {name: self._reading(name, measures[name]) for name in self.weights if name in measures}
        attempted = self._mean({name: level for name, level in readings.items() if name not in _ACCURACY})
        most = attempted + _MOST_ACCURACY_LEAD
        return self._mean(readings | {name: min(readings[name], most) for name in _ACCURACY & readings.keys()})

    def _reading(self, name: str, value: float) -> float:
        """The level that this measure alone suggests."""
        line = self.lines[name]
        return MIDDLE + min(max((value - line.at_middle) / line.per_level, -_FURTHEST), _FURTHEST)

    def _mean(self, readings: Mapping[str, float]) -> float:
        return fmean(readings.values(), [self.weights[name] for name in readings])


def score_of(measures: Mapping[str, float], genre: str) -> float:
    return scale_for(genre, "encoder" if "doubt" in measures else "rules").score(measures)


@cache
def scale_for(genre: str, checker: str) -> Scale:
    fitted = json.loads(CALIBRATION.read_text("utf-8"))[genre]
    lines = {name: Line(**line) for name, line in fitted["lines"].items()}
    return Scale(fitted["weights"][checker] | dict(SET_WEIGHTS[genre]), lines | SET_LINES)
