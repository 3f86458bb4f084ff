import pytest
from hypothesis import given
from hypothesis import strategies as st

from handlers.kit.markup import bold, escape, split_message
from handlers.practice.correction_block import with_changes_bold
from tests.support.telegram_rules import visible_text

RUNS = st.lists(
    st.tuples(st.text("ab <&>\n好😀", min_size=1, max_size=8), st.integers(1, 700), st.booleans()), max_size=6
)


@given(RUNS, st.integers(1, 40))
def test_split_parts_are_all_accepted_and_lose_no_text(runs, repeats):
    runs = [(text * (times // repeats + 1), is_bold) for text, times, is_bold in runs] * repeats
    parts = split_message("".join(bold(text) if is_bold else escape(text) for text, is_bold in runs))
    shown = "".join(visible_text(part, "HTML") for part in parts)
    assert "".join(shown.split()) == "".join("".join(text for text, _ in runs).split())


@pytest.mark.parametrize(
    ("old", "new", "marked"),
    [
        ("I go to park.", "I went to the park.", "I <b>went</b> to <b>the</b> park."),
        ("We discuss about it.", "We discuss it.", "We <b>discuss it</b>."),
        ("I dont know", "I don't know", "I <b>don't</b> know"),
        ("a<b is true", "a<b was true", "a&lt;b <b>was</b> true"),
        ("The life is hard", "Life is hard", "<b>Life</b> is hard"),
        ("Let's return back.", "Let's return.", "Let's <b>return</b>."),
    ],
)
def test_changed_words_are_bold(old, new, marked):
    assert with_changes_bold(old, new) == marked
