import pytest
import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st

from coach.transfer.formats.obsidian.plain_yaml import plain_mapping

NOTE = """type: word
english: "no: # or yes"
chinese: 否
ease: 2.5
context:
synonyms: []
review_history:
  - {date: 2026-04-01, rating: 4}
tags:
  - english-learning
  - "四级"
"""
KEYS = st.sampled_from(["english", "tags", "a_b"])
VALUES = st.sampled_from(
    ["no", "null", "2026-04-01", "1.", "a-", "词", '""', "\" a: 'b' # c \"", "[]", "{a: 1, b: x.y}"]
)
ODD_VALUES = st.text('a1 :#-"\\{}[],~&*\t\u2028', max_size=4)
LINES = st.one_of(
    st.builds("{}:".format, KEYS),
    st.builds("{}: {}".format, KEYS, VALUES | ODD_VALUES),
    st.builds("  - {}".format, VALUES | ODD_VALUES),
)


@given(st.lists(LINES, min_size=1, max_size=4).map("\n".join))
@example(NOTE)
@settings(max_examples=500)
def test_what_it_reads_is_what_the_parser_reads(text):
    assert (read := plain_mapping(text)) is None or read == yaml.load(text, yaml.BaseLoader)


def test_an_ordinary_note_needs_no_parser():
    assert plain_mapping(NOTE)["review_history"] == [{"date": "2026-04-01", "rating": "4"}]


@pytest.mark.parametrize(
    "text", ['a: "b\\n"', "a: b # c", "a: ~", "a: b\n  - c", "a: b\n  c", "A: b", 'a: "\u2028"', ""]
)
def test_anything_else_is_left_to_the_parser(text):
    assert plain_mapping(text) is None
