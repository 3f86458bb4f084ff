from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.assessment.cefr import Estimate
from coach.progress.band import Attempt, adapted
from coach.progress.estimate import LevelEstimate, combined, next_estimate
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


def test_a_checkpoint_moves_the_estimate_and_its_effect_fades():
    writing = Estimate(3.0, Cefr.B1, "medium")
    checkpoints = [Checkpoint(NOW, 3, 3, 3.6, writing_score=3.0)]
    scores = [combined(writing, checkpoints, NOW + timedelta(days)).score for days in (0, 60, 200)]
    assert scores == [3.6, 3.3, 3.0]
    assert combined(replace(writing, score=3.5), checkpoints, NOW).score == 4.1


def test_checkpoints_alone_give_an_estimate_and_nothing_gives_none():
    assert combined(None, [], NOW) is None
    assert combined(None, [Checkpoint(NOW, 3, 2, 4.0)], NOW) == LevelEstimate(4.0, "low")


def attempts(count, faulty=0):
    return [Attempt(NOW + timedelta(minutes=count - index), index < faulty) for index in range(count)]


@pytest.mark.parametrize(
    ("changes", "recent", "passed", "band", "is_held"),
    [
        ({"estimate": 5.2}, [], True, Band.B1_B2, False),
        ({"estimate": 5.2}, [], False, Band.A2_B1, False),
        ({"estimate": 2.0, "band": Band.B2_C1}, [], False, Band.A1_A2, False),
        ({"estimate": 5.2, "band_is_fixed": True}, [], True, Band.A2_B1, False),
        ({"estimate": 4.0, "band_held_since": NOW}, [], False, Band.A2_B1, True),
        ({"estimate": 4.0, "band_held_since": NOW}, [], True, Band.B1_B2, False),
        ({"estimate": 4.0, "band_held_since": NOW}, attempts(19), None, Band.A2_B1, True),
        ({"estimate": 4.0, "band_held_since": NOW}, attempts(20, faulty=5), None, Band.A2_B1, True),
        ({"estimate": 4.0, "band_held_since": NOW}, attempts(20, faulty=4), None, Band.B1_B2, False),
        ({"estimate": 5.0, "band_raised_at": NOW}, attempts(19), None, Band.A2_B1, False),
        ({"estimate": 3.0}, attempts(30, faulty=7), None, Band.A2_B1, False),
        ({"estimate": 3.0}, attempts(30, faulty=8), None, Band.A1_A2, False),
        ({"estimate": 2.0, "band_floor": Band.A2_B1}, attempts(30), None, Band.A2_B1, False),
        ({"estimate": 2.0, "band_floor": Band.A2_B1}, attempts(30, faulty=8), None, Band.A1_A2, False),
    ],
)
def test_the_band_follows_the_evidence(changes, recent, passed, band, is_held):
    after = adapted(replace(LEARNER, **changes), recent, NOW + timedelta(1), passed)
    assert (after.band, bool(after.band_held_since)) == (band, is_held)
