import numpy as np

from training.clarity.networks import fit_network


def test_a_network_learns_from_unscaled_rows_and_the_same_seed_gives_the_same_one():
    rows = np.random.default_rng(0).normal(50, 10, (200, 3)).astype(np.float32)
    targets = (abs(rows[:, 0] - 50) < 7).astype(np.float32)
    first, second = (fit_network(rows, targets, 1e-4, np.random.default_rng(1)) for _ in range(2))
    assert np.mean((first(rows) > 0.5) == targets) > 0.95 and np.array_equal(first.hidden, second.hidden)
