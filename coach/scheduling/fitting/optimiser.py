"""Fit FSRS's weights to earlier reviews, and score them on the later ones.

The optimiser holds the interpreter's lock, so in a thread it would stop the event loop. The bot runs this module as a
program, which reads histories as JSON and writes a `Fit`. It imports little, to start quickly.
"""

import json
import math
import sys
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from fsrs.scheduler import DEFAULT_PARAMETERS, LOWER_BOUNDS_PARAMETERS, UPPER_BOUNDS_PARAMETERS
from fsrs_rs_python import FSRS, FSRSItem, FSRSReview

FEWEST_TESTS = 500
_LATER_SHARE = 0.2
_MOST_FITTED = 50_000  # the latest reviews
_LONGEST_FITTED_HISTORY = 64
_AGAIN = 1
_NEVER_CERTAIN = 1e-6


class Step(NamedTuple):
    day: int
    grade: int  # FSRS's, 1 to 4
    is_test: bool


History = list[Step]


class Fit(NamedTuple):
    weights: Sequence[float]
    later_from: int  # the first day of the later reviews
    loss: float
    default_loss: float
    memories: Sequence[Sequence[float]]  # each history's stability and difficulty, under the weights that stand

    @property
    def kept(self) -> tuple[float, ...]:
        """The weights if they predict the later reviews better than the default ones, or else none."""
        return tuple(self.weights) if self.loss < self.default_loss else ()


def fit(histories: Sequence[History], later_share: float = _LATER_SHARE) -> Fit | None:
    """Fit weights to the earlier reviews, and score them on the later ones. None with too few reviews to tell."""
    tests = sorted((history[at].day, card, at) for card, history in enumerate(histories) for at in _tested(history))
    if len(tests) < FEWEST_TESTS:
        return None
    later_from = tests[-round(len(tests) * later_share)][0]
    reviews = [_reviews(history) for history in histories]
    earlier = [(card, at) for day, card, at in tests if day < later_from and at < _LONGEST_FITTED_HISTORY]
    items = [FSRSItem(reviews[card][: at + 1]) for card, at in earlier[-_MOST_FITTED:]]  # it weighs the last most
    # Its 32-bit floats can fall just outside the bounds that the scheduler insists on.
    bounded = zip(
        FSRS(DEFAULT_PARAMETERS).compute_parameters(items),
        LOWER_BOUNDS_PARAMETERS,
        UPPER_BOUNDS_PARAMETERS,
        strict=True,
    )
    weights = [min(max(round(weight, 4), least), most) for weight, least, most in bounded]
    whole = [FSRSItem(one) for one in reviews]
    loss, default_loss = (_log_loss(one, histories, whole, later_from) for one in (weights, DEFAULT_PARAMETERS))
    found = Fit(weights, later_from, loss, default_loss, ())
    memories = FSRS(found.kept or DEFAULT_PARAMETERS).memory_state_batch(whole)
    return found._replace(memories=[(one.stability, one.difficulty) for one in memories])


def _tested(history: History) -> Iterator[int]:
    """The places of the answers that show what was remembered overnight."""
    return (at for at in range(1, len(history)) if history[at].is_test and history[at].day > history[at - 1].day)


def _reviews(history: History) -> list[FSRSReview]:
    return [FSRSReview(step.grade, step.day - before.day) for before, step in pairwise([history[0], *history])]


def _log_loss(weights: Sequence[float], histories: Sequence[History], whole: list[FSRSItem], first_day: int) -> float:
    decay = -weights[-1]
    factor = 0.9 ** (1 / decay) - 1
    losses = []
    for history, memories in zip(histories, FSRS(weights).historical_memory_state_batch(whole), strict=True):
        for at in _tested(history):
            if history[at].day >= first_day:
                recall = (1 + factor * (history[at].day - history[at - 1].day) / memories[at - 1].stability) ** decay
                losses.append(-math.log(max(1 - recall if history[at].grade == _AGAIN else recall, _NEVER_CERTAIN)))
    return sum(losses) / len(losses)


if __name__ == "__main__":
    json.dump(fit([[Step(*step) for step in history] for history in json.load(sys.stdin)]), sys.stdout)
