from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.progress.estimate import after_checkpoint, next_estimate
from domain.learner import Learner
from domain.levels import Band, Cefr
from domain.rounds import Checkpoint

NOW = datetime(2027, 1, 1, tzinfo=UTC)
LEARNER = Learner(1, NOW, "UTC", band=Band.A2_B1)


@given(st.floats(1, 6), st.lists(st.sampled_from(Cefr), min_size=3, max_size=3), st.integers(0, 50))
def test_more_right_answers_never_give_a_lower_estimate(prior, levels, earlier):
    estimates = [
        next_estimate(prior, [(level, index < right) for index, level in enumerate(levels)], earlier)
        for right in range(4)
    ]
    assert estimates == sorted(estimates) and estimates[0] >= 1 and estimates[-1] <= 6


@pytest.mark.parametrize(
    ("changes", "right", "estimate", "band", "is_held"),
    [
        ({}, 3, 5.2, Band.B1_B2, False),
        ({"band": Band.B2_C1}, 0, 2.0, Band.A1_A2, False),
        ({"band_is_fixed": True}, 3, 5.2, Band.A2_B1, False),
        ({"band_held_since": NOW}, 1, 4.0, Band.A2_B1, True),
        ({"band_held_since": NOW}, 2, 4.0, Band.B1_B2, False),
    ],
)
def test_the_band_after_a_checkpoint(changes, right, estimate, band, is_held):
    after = after_checkpoint(replace(LEARNER, **changes), Checkpoint(NOW, 3, right, estimate))
    assert (after.band, bool(after.band_held_since)) == (band, is_held)
