"""What a learner's dictation and shadowing come to."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from statistics import fmean

from domain.exercises import ExerciseKind, ExerciseResult

_COMPARED, _FEWEST_COMPARED = 20, 5


@dataclass(frozen=True)
class DrillTotals:
    sentences: int
    mean: int
    change: tuple[int, int] | None  # the mean of the earlier ones and of the latest, once there are enough


def drill_totals(results: Iterable[ExerciseResult]) -> dict[ExerciseKind, DrillTotals]:
    """Of results in the order of time. A sentence counts once a day, with its best try."""
    best: dict[ExerciseKind, dict[tuple[date, str], int]] = {}
    for result in results:
        tries, key = best.setdefault(result.kind, {}), (result.day, result.sentence)
        tries[key] = max(tries.get(key, 0), result.score)
    return {kind: _totals(list(best[kind].values())) for kind in ExerciseKind if kind in best}


def _totals(scores: list[int]) -> DrillTotals:
    half = min(len(scores) // 2, _COMPARED)
    change = (
        (round(fmean(scores[-2 * half : -half])), round(fmean(scores[-half:]))) if half >= _FEWEST_COMPARED else None
    )
    return DrillTotals(len(scores), round(fmean(scores)), change)
