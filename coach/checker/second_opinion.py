"""Drops a rule's finding when both models prefer the words as typed, since a wrong parse can mislead a rule."""

from collections.abc import Sequence
from dataclasses import dataclass

from coach.checker.merge import apply
from coach.checker.tagger.reading import Window
from coach.checker.tagger.source import blocks_near
from coach.engines.verifier import Verifier
from coach.patterns import keys
from coach.patterns.naming.edit import CONTEXT_AFTER, CONTEXT_BEFORE, as_prose
from coach.patterns.naming.words import Word, split_words
from coach.text.plain import plain
from domain.findings import Finding, Severity

_REACH_WORDS = 3  # the tagger may mark a fault at its other end
_ODDS_WEIGHT = 0.5
_WORD_COST = 1.0  # in nats: the verifier finds any longer text less likely
_LEAST_SUPPORT = -2.5
_BY_SOUND = keys.A_AN  # needs no parse, and the verifier has read "a SUV" too often


@dataclass(frozen=True)
class _Doubt:
    owner: int
    finding: Finding
    odds: float
    typed: str
    edited: str

    @property
    def growth(self) -> int:
        return len(self.edited.split()) - len(self.typed.split())


def upheld(
    verifier: Verifier,
    texts: Sequence[str],
    windows: Sequence[list[Window]],
    by_rules: Sequence[list[Finding]],
    findings: Sequence[list[Finding]],
) -> list[list[Finding]]:
    """Each text's `findings`, less those of `by_rules` that are overruled.

    Phrase rows are not judged: a calque is often good grammar, and reads well to a small model.
    """
    doubts = [
        doubt
        for owner, text in enumerate(texts)
        for finding in by_rules[owner]
        for window in windows[owner]
        if _can_be_judged(finding, findings[owner]) and (doubt := _doubt(owner, text, window, finding))
    ]
    likelihood = verifier.log_probabilities([text for doubt in doubts for text in (doubt.typed, doubt.edited)])
    overruled = set()
    for doubt in doubts:
        gain = likelihood[doubt.edited] - likelihood[doubt.typed] + _WORD_COST * doubt.growth
        if gain < 0 and gain + _ODDS_WEIGHT * doubt.odds < _LEAST_SUPPORT:
            overruled.add((doubt.owner, doubt.finding))
    return [[f for f in found if (owner, f) not in overruled] for owner, found in enumerate(findings)]


def _doubt(owner: int, text: str, window: Window, finding: Finding) -> _Doubt | None:
    """The verifier is dear, so it reads only what the tagger sees no fault in."""
    words = window.words
    if finding.start < words[0].start or finding.end > words[-1].end:
        return None
    first = sum(word.end <= finding.start for word in words)
    after = sum(word.start < finding.end for word in words)
    odds = float(window.odds[max(first - _REACH_WORDS, 0) : after + _REACH_WORDS].max())
    if odds >= 0:
        return None
    typed = words[max(first - CONTEXT_BEFORE, 0) : after + CONTEXT_AFTER]
    mended, rest = apply(text, [finding]), len(text) - typed[-1].end
    edited = split_words(plain(mended[typed[0].start : len(mended) - rest]))
    needs_stop = typed[-1] is words[-1] and not words[-1].is_mark
    return _Doubt(owner, finding, odds, _reading(typed, needs_stop), _reading(edited, needs_stop))


def _can_be_judged(finding: Finding, findings: list[Finding]) -> bool:
    """Half of a mend reads worse than none (these furniture is), so a finding with a neighbour stands."""
    return (
        finding.severity > Severity.MINOR
        and finding.pattern != _BY_SOUND
        and "-" not in finding.fix  # the verifier charges for each hyphen as for a word
        and all(other.overlaps(finding) for other in findings if blocks_near(finding.start, finding.end, other))
    )


def _reading(words: Sequence[Word], needs_stop: bool) -> str:
    return as_prose([" " * word.spaced + word.text for word in words] + ["."] * needs_stop)
