"""From measures to a score. The weights are set by judgement; only where each measure lies at each level is fitted."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

CALIBRATION = Path(__file__).with_name("calibration.json")
MIDDLE = 3.5
_FURTHEST = 3.5  # levels from the middle, so that no one measure decides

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


@dataclass(frozen=True)
class Scale:
    weights: Mapping[str, float]
    lines: Mapping[str, Line]

    def readings(self, measures: Mapping[str, float]) -> dict[str, float]:
        """The level that each measure alone suggests."""
        offsets = {name: (measures[name] - line.at_middle) / line.per_level for name, line in self.lines.items()}
        return {name: MIDDLE + min(max(offset, -_FURTHEST), _FURTHEST) for name, offset in offsets.items()}

    def score(self, measures: Mapping[str, float]) -> float:
        readings = self.readings(measures)
        return sum(weight * readings[name] for name, weight in self.weights.items())


@cache
def scale_for(genre: str) -> Scale:
    fitted = json.loads(CALIBRATION.read_text("utf-8"))[genre]
    return Scale(WEIGHTS[genre], {name: Line(**line) for name, line in fitted.items()})
