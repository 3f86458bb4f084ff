from threading import Barrier

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.engines.batching import Lanes, by_length, threads


@given(st.lists(st.integers(1, 500)))
def test_batches_hold_each_text_once_unpadded_and_capped(lengths):
    batches = list(by_length(lengths))
    assert sorted(index for batch in batches for index in batch) == list(range(len(lengths)))
    assert all(len({lengths[index] for index in batch}) == 1 for batch in batches)
    assert all(len(batch) == 1 or len(batch) * max(lengths[index] for index in batch) <= 256 for batch in batches)


@given(st.lists(st.lists(st.integers(), min_size=1, max_size=6)))
def test_each_row_gets_its_own_result(rows):
    results = list(Lanes("test", batch_tokens=8).map(lambda batch: [tuple(row) for row in batch], rows))
    assert sorted(results) == [(index, tuple(row)) for index, row in enumerate(rows)]


@pytest.mark.skipif(threads() < 2, reason="one core has one lane")
def test_batches_run_side_by_side():
    both_started = Barrier(2, timeout=30)
    results = Lanes("test").map(lambda batch: [both_started.wait()], [[1], [1, 2]])
    assert {arrival for _, arrival in results} == {0, 1}
