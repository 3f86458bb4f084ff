"""Decides which edits of a rewrite to keep: those where the encoder doubts, or that the verifier clearly prefers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from coach.checker.completeness import most_doubt
from coach.checker.doubt import SURELY_WRONG, Doubt
from coach.checker.merge import apply
from coach.checker.rewrites.grouping import as_explained, comma_splices, groups
from coach.checker.rewrites.meaning import is_correction, keeps_meaning, new_content
from coach.engines.verifier import Verifier
from coach.patterns.naming.differences import Comparison, Difference, PennTags
from coach.patterns.naming.edit import as_prose
from coach.patterns.naming.tags import ARTICLES
from coach.patterns.naming.words import split_words
from coach.text.plain import plain
from domain.findings import Finding, Severity

_WORD_COST = 1.0  # in nats: the verifier finds any longer text less likely
_DOUBTED_PLACE, _LEAST_GAIN = 0.25, -1.0
_CLEAR_GAIN, _GAIN_A_NEW_WORD = 3.0, 3.0
_SOME_DOUBT, _SOME_GAIN = 0.025, 1.0
_GAIN_TO_BLOCK = 3.0


@dataclass(frozen=True)
class Candidate:
    """Edits that stand or fall together, with the evidence for them. One that would change the meaning has none."""

    findings: tuple[Finding, ...]
    doubt: float
    new_words: int = 0  # that carry meaning: a model likes its own words better than the learner's
    gain: float = 0.0

    @property
    def stands(self) -> bool:
        if self.doubt >= _DOUBTED_PLACE:
            return bool(self.findings) and self.gain > _LEAST_GAIN
        return self.gain > _CLEAR_GAIN + _GAIN_A_NEW_WORD * self.new_words

    @property
    def can_block(self) -> bool:
        """Whether the edits may block the message. That takes the encoder's doubt, never the rewriter's word."""
        is_clear = any(finding.severity > Severity.MINOR for finding in self.findings)
        return is_clear and self.doubt >= SURELY_WRONG and self.gain > _GAIN_TO_BLOCK

    @property
    def leaves_doubt(self) -> bool:
        """Whether the edits are rejected, yet two models think that something is wrong here."""
        is_likely = self.doubt >= _SOME_DOUBT and self.gain > _SOME_GAIN + self.new_words
        return not self.stands and (self.doubt >= _DOUBTED_PLACE or is_likely)


@dataclass(frozen=True)
class Weighed:
    candidates: Sequence[Candidate]
    small_points: Sequence[Finding] = ()  # made in a correction, but never the cause of one


def weigh(sentence: str, rewrite: str, doubts: Sequence[Doubt], verifier: Verifier, penn_tags: PennTags) -> Weighed:
    """Scores the edits of one rewrite. Offsets, in the result and in `doubts`, count from the sentence's start."""
    comparison = Comparison(sentence, rewrite.rstrip(".?!") if sentence[-1].isalnum() else rewrite)
    if not is_correction(comparison):
        return Weighed([Candidate((), most_doubt(doubts, 0, len(sentence)))])
    found = [_candidate(comparison, group, doubts, penn_tags) for group in groups(comparison)]
    weighed = _with_gains(sentence, [one for one in found if one.findings], verifier)
    return Weighed([*weighed, *(one for one in found if not one.findings)], list(comma_splices(comparison)))


def _candidate(
    comparison: Comparison, group: Sequence[Difference], doubts: Sequence[Doubt], penn_tags: PennTags
) -> Candidate:
    whole = group[0].through(group[-1])
    near = comparison.old[max(whole.old.start - 1, 0) : whole.old.stop + 1]
    old, new = comparison.words(whole)
    if len(group) == 1 and new_content(new, old):  # a learner's own word goes only for doubt of the words that go
        near = [word for word in comparison.old[whole.old.start : whole.old.stop] if word.lower not in ARTICLES]
    doubt = most_doubt(doubts, near[0].start, near[-1].end)
    if not keeps_meaning(comparison, whole):
        return Candidate((), doubt)
    findings = [comparison.finding(part, penn_tags) for part in as_explained(comparison, group)]
    if any(one.overlaps(other) for one, other in pairwise(findings)):
        findings = [comparison.finding(whole, penn_tags)]
    return Candidate(tuple(findings), doubt, len(new_content(old, new)))


def _with_gains(sentence: str, found: list[Candidate], verifier: Verifier) -> Iterator[Candidate]:
    """What each adds when all the others are made, since a fault that is left would mislead the verifier."""

    def with_all_but(left_out: Candidate | None) -> str:
        return _reading(apply(sentence, [f for one in found if one is not left_out for f in one.findings]))

    whole, lacking = with_all_but(None), list(map(with_all_but, found))
    likelihood = verifier.log_probabilities([whole, *lacking] if found else [])
    for one, text in zip(found, lacking, strict=True):
        growth = len(whole.split()) - len(text.split())
        yield replace(one, gain=likelihood[whole] - likelihood[text] + _WORD_COST * growth)


def _reading(text: str) -> str:
    """In standard spelling and with a final stop, as the verifier knows English best."""
    words = split_words(plain(text))
    return as_prose([word.piece for word in words] + ["."] * bool(words and not words[-1].is_mark))
