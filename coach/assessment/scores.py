"""The five 0–100 scores of a message, from its findings and its length."""

from collections.abc import Iterable, Mapping

from coach.text.diff import words_of
from domain.findings import Category, Finding, Scores, Severity

_COST = {Severity.MINOR: 6, Severity.CLEAR: 18, Severity.MAJOR: 30}
# How much of a finding's cost falls on grammar, vocabulary, naturalness and clarity.
_SHARES: Mapping[Category, tuple[float, float, float, float]] = {
    Category.SPELLING: (0, 1, 0.2, 0.3),
    Category.WORD_CHOICE: (0, 1, 0.6, 0.4),
    Category.COLLOCATION: (0, 0.8, 1, 0.2),
    Category.GRAMMAR: (1, 0, 0.4, 0.2),
    Category.TENSE_ASPECT: (1, 0, 0.4, 0.4),
    Category.ARTICLE: (0.8, 0, 0.4, 0.1),
    Category.PREPOSITION: (0.8, 0.3, 0.5, 0.2),
    Category.WORD_ORDER: (1, 0, 0.7, 0.5),
    Category.SENTENCE_STRUCTURE: (1, 0, 0.7, 0.7),
    Category.REGISTER: (0, 0.4, 1, 0),
    Category.CLARITY: (0, 0.2, 0.5, 1),
    Category.PUNCTUATION: (0.5, 0, 0.2, 0.3),
    Category.UNNATURAL_EXPRESSION: (0, 0.4, 1, 0.4),
}
_WEIGHTS = (0.35, 0.2, 0.25, 0.2)
_SENTENCE_WORDS = 12


def score(text: str, findings: Iterable[Finding]) -> Scores:
    """A finding costs in full in a text of one sentence, and less in a longer one."""
    dilution = max(1.0, len(words_of(text)) / _SENTENCE_WORDS) ** 0.5
    parts = [100.0] * 4
    for finding in findings:
        cost = _COST[finding.severity] / dilution / 100
        parts = [part * (1 - cost * share) for part, share in zip(parts, _SHARES[finding.category], strict=True)]
    total = sum(part * weight for part, weight in zip(parts, _WEIGHTS, strict=True))
    grammar, vocabulary, naturalness, clarity = (round(part) for part in parts)
    return Scores(grammar, vocabulary, naturalness, clarity, round(total))
