import pytest

from coach.checker.harmful_edits import is_harmful
from domain.findings import Category, Finding, Severity, Strictness


def edit(text, span, fix):
    return Finding(text.index(span), span, fix, Category.GRAMMAR, "verb-form", Severity.CLEAR, 0.9, "原因")


@pytest.mark.parametrize(
    ("text", "span", "fix", "harmful"),
    [
        ("I prefer dont do it", "do", "doing", True),
        ("I prefer don’t do it", "do", "doing", True),
        ("He don't know.", "do", "does", False),
        ("he dont know", "do", "does", False),
        ("We eat malatang", "eat", "ate", False),
        ("It was less easy.", "less easy", "easier", True),
        ("the least bad option", "least bad", "worst", True),
        ("It was less easier.", "less easier", "less easy", False),
        ("I made less mistakes.", "less", "fewer", False),
    ],
)
def test_non_words_and_reversals_are_harmful(text, span, fix, harmful):
    assert is_harmful(text, edit(text, span, fix)) == harmful


def test_a_rule_that_edits_half_a_word_is_not_applied(checker):
    assert "doingnt" not in (checker.check("I prefer dont do it", Strictness.EXAM).correction or "")
