from itertools import combinations

import numpy as np
import pytest

from coach.clarity.alignment import best_path, free_spelling, shortfall, spelling, word_spans
from coach.clarity.rating import said_words
from coach.clarity.sounds import best_shares
from coach.engines.wav2vec import LETTERS, trimmed


def heard(symbols):
    """A frame for each symbol, in which the model is nearly sure of it."""
    return np.log(np.eye(len(LETTERS), dtype=np.float32)[[LETTERS.index(one) for one in symbols]] * 0.97 + 0.001)


def test_words_are_found_where_they_were_said_and_only_a_wrong_letter_costs():
    frames, words = heard("__II_ __SS_I_NK___"), ["i", "think"]
    states = spelling(words)
    path = best_path(frames, states)
    loss, (first, second) = shortfall(frames, states[path]), word_spans(path, words)
    assert free_spelling(frames) == "I SINK" and first.letters == slice(2, 4) and second.letters.stop == 15
    assert loss[first.with_gaps].sum() == 0 and loss[second.with_gaps].sum() > 10


def test_a_doubled_letter_needs_a_blank_between():
    assert best_path(heard("AL_L"), spelling(["all"])) is not None
    assert best_path(heard("ALL"), spelling(["all"])) is None


@pytest.mark.parametrize("seed", range(5))
def test_frames_are_shared_among_sounds_in_the_best_way(seed):
    scores = np.random.default_rng(seed).normal(size=(9, 4))
    ways = (np.searchsorted(cuts, range(9), "right") for cuts in combinations(range(1, 9), 3))
    assert best_shares(scores).tolist() == max(ways, key=lambda way: scores[range(9), way].sum()).tolist()


@pytest.mark.parametrize("count", [1, 100, 3999, 16_000])
def test_any_sound_is_long_enough_for_the_model_once_trimmed(count):
    assert len(trimmed(np.zeros(count, np.float32))) >= 4000


def test_a_written_word_may_be_said_as_several():
    assert said_words("“It’s a well-known café—25% in 1998,” 他 said.") == [
        ("It’s", ["it's"]),
        ("a", ["a"]),
        ("well-known", ["well", "known"]),
        ("café", ["cafe"]),
        ("25%", ["twenty", "five", "percent"]),
        ("in", ["in"]),
        ("1998", ["nineteen", "ninety", "eight"]),
        ("said", ["said"]),
    ]
