"""Every row's own examples, through the whole rule checker."""

import re
from collections import Counter

import pytest

from coach.patterns import describe
from coach.patterns.phrases import all_rows
from coach.patterns.phrases.rows import parse_rows
from coach.patterns.phrases.teaching import phrases
from domain.findings import Severity, Strictness

ROWS = all_rows()
GUARDED = [row for row in ROWS if row.right_example]


def profile_for(row):
    return Strictness.EXAM if row.severity is Severity.MINOR else Strictness.NATURAL


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row.wrong_example)
def test_the_example_is_corrected_and_explained(checker, row):
    verdict = checker.check(row.wrong_example, profile_for(row))
    assert verdict.correction == row.corrected_example
    reason = next(finding.reason for finding in verdict.findings if finding.pattern == row.key)
    assert re.search(r"[\u4e00-\u9fff]", reason)
    assert not reason.endswith("。")
    assert (verdict.natural_version is not None) == (row.natural is not None)


@pytest.mark.parametrize("row", GUARDED, ids=lambda row: row.right_example)
def test_the_near_miss_passes(checker, row):
    assert checker.check(row.right_example, profile_for(row)).correction is None


def test_a_row_has_a_well_formed_key_of_its_own_or_that_of_a_general_pattern():
    keys = Counter(row.key for row in ROWS)
    assert [key for key in keys if not re.fullmatch(r"[a-z]+(-[a-z]+)*", key)] == []
    assert [key for key in phrases() if keys[key] > 1] == []
    assert [row.key for row in ROWS if describe(row.key).category is not row.category] == []


@pytest.mark.parametrize(
    "line",
    [
        "key | open light | turn on | 原因 | An example.",
        "key | [open] NOSUCHCLASS | turn on | 原因 | An example.",
        "key | [open] light | turn on | 原因",
        "key | [open] light | turn on | 原因 | An example. | colour: red",
    ],
)
def test_a_malformed_row_is_named(line):
    with pytest.raises(ValueError, match=re.escape(line)):
        list(parse_rows(f"== collocation clear verb\n{line}"))


@pytest.mark.parametrize("tail", ["", " today", " these days", " this year", " lol"])
def test_a_row_that_needs_the_end_of_a_clause_looks_past_a_closing_remark(checker, tail):
    verdict = checker.check(f"I want to reduce weight{tail}.", Strictness.NATURAL)
    assert verdict.correction == f"I want to lose weight{tail}."


@pytest.mark.parametrize(
    ("text", "typed"),
    [("Everyone of us knows it.", "everyone"), ("He spoke that he was busy.", "spoke")],
)
def test_a_row_with_alternatives_names_the_one_that_was_typed(checker, text, typed):
    assert typed in checker.check(text, Strictness.NATURAL).findings[0].reason
