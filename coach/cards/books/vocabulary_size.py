"""Estimating a vocabulary from a few answers.

The chance of knowing a word is taken to fall along a logistic curve in the log of its frequency rank. The answers
weigh each place where that curve may cross one half. Its width and the rates below are assumed, not fitted.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_WIDTH = 0.4
_SLIP, _LUCKY_GUESS = 0.04, 0.12
_SURE_ENOUGH_TO_SKIP = 0.8
_MIDPOINTS = np.linspace(np.log(200), np.log(25_000), 120)
_PRIOR = np.exp(-0.5 * (_MIDPOINTS - np.log(3000)) ** 2)
_RANKS = np.log(np.arange(1, 20_001))


def midpoint(answers: Sequence[tuple[int, bool]]) -> float:
    """The rank of the words that the learner is as likely to know as not. An answer is a rank and its mark."""
    weights = _PRIOR
    for rank, is_right in answers:
        right = _LUCKY_GUESS + (1 - _SLIP - _LUCKY_GUESS) * _chance(_MIDPOINTS - np.log(rank))
        weights = weights * (right if is_right else 1 - right)
    return float(np.exp(np.average(_MIDPOINTS, weights=weights)))


def vocabulary_size(middle: float) -> int:
    return int(round(_chance(np.log(middle) - _RANKS).sum(), -2))


def known_rank(middle: float) -> int:
    """The learner very likely knows each word up to this rank."""
    return int(middle * (1 / _SURE_ENOUGH_TO_SKIP - 1) ** _WIDTH)


def _chance(lead: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(1 / (1 + np.exp(-lead / _WIDTH)), dtype=np.float64)
