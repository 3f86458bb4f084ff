from hypothesis import given
from hypothesis import strategies as st

from coach.engines.batching import by_length


@given(st.lists(st.integers(1, 500)))
def test_batches_hold_each_text_once_unpadded_and_capped(lengths):
    batches = list(by_length(lengths))
    assert sorted(index for batch in batches for index in batch) == list(range(len(lengths)))
    assert all(len({lengths[index] for index in batch}) == 1 for batch in batches)
    assert all(len(batch) == 1 or len(batch) * max(lengths[index] for index in batch) <= 384 for batch in batches)
