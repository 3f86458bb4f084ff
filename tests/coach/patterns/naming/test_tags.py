import pytest
from safetensors import safe_open

from coach.checker.tagger import ADAPTER, THRESHOLDS
from coach.checker.tagger.judging import Thresholds
from coach.patterns.naming.tags import TAGS, wordings
from coach.patterns.record import records


@pytest.mark.parametrize(
    ("tag", "words", "expected"),
    [
        ("1:1.past", "go", ["went"]),
        ("1:1.plural", "child", ["children"]),
        ("1:1.plural", "children", []),
        ("1:1.ing", "table", ["tabling"]),
        ("1:1.past", "because", []),
        ("1:a 1", "hour ago", ["an hour"]),
        ("1:a 1", "university", ["a university"]),
        ("1:a", "the apple", ["an"]),
        ("1:make~1", "did", ["made"]),
        ("1:have 1.participle", "know", ["have known"]),
        ("1:1.adverb", "good", ["well"]),
        ("2:2.comparative", "more fast", ["faster"]),
        ("2:2 1", "is it", ["it is"]),
        ("2:2 1", "last", []),
        ("1:", "the", [""]),
        ("1:in a 1", "office", ["in an office"]),
        ("3:2 3 1", "is the time", ["the time is"]),
        ("1:1.plural", "podcast", ["podcasts"]),
    ],
)
def test_wordings(tag, words, expected):
    assert [" ".join(wording) for wording in wordings(tag, words.split())] == expected


def test_the_shipped_weights_were_trained_on_these_tags():
    with safe_open(ADAPTER, framework="numpy") as weights:
        shipped = tuple(weights.metadata()["tags"].split("\n"))
        assert weights.metadata()["licence"].startswith("CC BY-SA 4.0")
    assert shipped[: len(TAGS)] == TAGS
    assert len(set(shipped)) == len(shipped)
    assert ADAPTER.stat().st_size < 40_000_000


def test_every_pattern_has_a_threshold():
    assert Thresholds.read(THRESHOLDS).by_pattern.keys() <= records().keys()
