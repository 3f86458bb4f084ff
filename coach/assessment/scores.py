"""The five 0–100 scores of a message, from its findings, the doubt that is left and its length."""

from collections.abc import Iterable, Mapping

from coach.checker.doubt import DOUBTED, Doubt
from coach.text.diff import words_of
from domain.findings import Category, Finding, Scores, Severity

_COST = {Severity.MINOR: 0.12, Severity.CLEAR: 0.42, Severity.MAJOR: 0.55}
# A doubted word costs less than a clear fault, since one fault may show in several words.
_DOUBT_COST, _DOUBT_SHARES = 0.3, (1, 0.6, 1, 0.8)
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


def score(text: str, findings: Iterable[Finding], doubts: Iterable[Doubt] = ()) -> Scores:
    """Score a text from 0 to 100. A fault costs in full in a text of one sentence, and less in a longer one.

    The total lies halfway between the mean and the lowest part, so that good parts cannot hide a fault.
    """
    dilution = max(1.0, len(words_of(text)) / _SENTENCE_WORDS) ** 0.5
    costs = [(_COST[finding.severity], _SHARES[finding.category]) for finding in findings]
    costs += [(_DOUBT_COST * doubt.chance, _DOUBT_SHARES) for doubt in doubts if doubt.chance >= DOUBTED]
    parts = [100.0] * 4
    for cost, shares in costs:
        parts = [part * (1 - cost * share / dilution) for part, share in zip(parts, shares, strict=True)]
    mean = sum(part * weight for part, weight in zip(parts, _WEIGHTS, strict=True))
    grammar, vocabulary, naturalness, clarity, total = (_whole(part) for part in (*parts, (mean + min(parts)) / 2))
    return Scores(grammar, vocabulary, naturalness, clarity, total)


def _whole(score: float) -> int:
    """Rounded down, so that 100 is never said of a text with a fault, however long it is."""
    return int(score + 1e-9)
