"""Decides which edits of a rewrite to keep: those that the sentence needs, once the others are made."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise

from coach.checker.completeness import most_doubt
from coach.checker.doubt import SURELY_WRONG, Doubt
from coach.checker.rewrites.evidence import Evidence, Judges
from coach.checker.rewrites.grouping import as_explained, comma_splices, groups
from coach.checker.rewrites.meaning import is_correction, keeps_meaning, new_content
from coach.patterns.naming.differences import Comparison, Difference, PennTags
from coach.text.diff import Range
from domain.findings import Finding, Severity

# Doubts are the encoder's chances, and gains the verifier's nats. They were chosen on the threshold sets.
_NEEDED, _LEAST_GAIN = 0.5, -1.0
_SOME_DOUBT, _CLEAR_GAIN, _GAIN_A_NEW_WORD = 0.05, 3.0, 3.0
_NEEDLESS = 0.3
_LIKELY_DOUBT, _LIKELY_GAIN = 0.1, 1.0
_GAIN_TO_BLOCK, _CERTAIN = 6.0, 0.9
_GAIN_TO_REVISE, _LARGEST_REVISION = 2.5, 10
_SMALL_EDIT, _LARGEST_EDIT = 4, 8  # words taken out and put in; a larger edit is the model's own sentence


@dataclass(frozen=True)
class Candidate:
    """Edits that stand or fall together, with the evidence for them. One that would change the meaning has none."""

    findings: tuple[Finding, ...]
    doubt: float  # of the place, in the sentence as it is
    evidence: Evidence = field(default_factory=Evidence)
    new_words: int = 0  # that carry meaning: a model likes its own words better than the learner's
    size: int = 0
    revises: bool = False  # it mends, in another way, a fault that the tagger has only guessed at

    @property
    def stands(self) -> bool:
        need, left, gain = self.evidence.need, self.evidence.left, self.evidence.gain
        if self.revises and self.size <= _LARGEST_REVISION and left < _NEEDED and gain > _GAIN_TO_REVISE:
            return True
        if self.size > _SMALL_EDIT:
            return self.size <= _LARGEST_EDIT and left < _NEEDED <= need and gain > _CLEAR_GAIN
        if need >= _NEEDED:
            return left < need and gain > _LEAST_GAIN
        return need >= _SOME_DOUBT and gain > _CLEAR_GAIN + _GAIN_A_NEW_WORD * self.new_words

    @property
    def can_block(self) -> bool:
        """Whether the edits may block the message. That takes the encoder's doubt, never the rewriter's word."""
        is_clear = any(finding.severity > Severity.MINOR for finding in self.findings)
        least_gain = _CLEAR_GAIN if self.doubt >= _CERTAIN else _GAIN_TO_BLOCK
        return is_clear and self.size <= _SMALL_EDIT and self.doubt >= SURELY_WRONG and self.evidence.gain > least_gain

    @property
    def leaves_doubt(self) -> bool:
        """Whether the edits are rejected, yet two models think that something is wrong here."""
        is_likely = self.doubt >= _LIKELY_DOUBT and self.evidence.gain > _LIKELY_GAIN + self.new_words
        is_disputed = self.revises and (not self.findings or self.evidence.gain > _LIKELY_GAIN)
        return not self.stands and (self.doubt >= _NEEDLESS or is_likely or is_disputed)


@dataclass(frozen=True)
class Weighed:
    candidates: Sequence[Candidate]
    small_points: Sequence[Finding] = ()  # made in a correction, but never the cause of one


def weigh(
    sentence: str,
    rewrite: str,
    doubts: Sequence[Doubt],
    judges: Judges,
    penn_tags: PennTags,
    guesses: Sequence[Range] = (),
) -> Weighed:
    """Scores the edits of one rewrite, whose writer did not see `guesses`. Offsets count from the sentence's start."""
    comparison = Comparison(sentence, rewrite.rstrip(".?!") if sentence[-1].isalnum() else rewrite)
    if not is_correction(comparison):
        return Weighed([Candidate((), most_doubt(doubts, 0, len(sentence)))])
    found = list(groups(comparison))
    safe = [group for group in found if keeps_meaning(comparison, group[0].through(group[-1]))]
    refused = [
        Candidate((), _doubt_at(comparison, group, doubts), revises=_touches(comparison, group, guesses))
        for group in found
        if group not in safe
    ]
    safe = _trimmed(comparison, safe, judges)
    weighed = [
        Candidate(
            (),
            _doubt_at(comparison, group, doubts),
            evidence,
            len(new_content(*comparison.words(group[0].through(group[-1])))),
            _size(comparison, group),
            _touches(comparison, group, guesses),
        )
        for group, evidence in zip(safe, judges.evidence(comparison, [*chain(*safe)], safe), strict=True)
    ]
    made = [one for group, candidate in zip(safe, weighed, strict=True) if candidate.stands for one in group]
    unmade = [one for one in comparison.differences() if one not in made]
    named = [
        replace(candidate, findings=_findings(comparison, group, penn_tags, unmade))
        for group, candidate in zip(safe, weighed, strict=True)
    ]
    return Weighed([*named, *refused], list(comma_splices(comparison)))


def _trimmed(comparison: Comparison, found: list[list[Difference]], judges: Judges) -> list[list[Difference]]:
    """Takes from each group the end that it needs least, if it does not need it: for (the) IELTS (exam)."""
    ends = [end for group in found if len(group) > 1 for end in (group[0], group[-1])]
    weighed = zip(ends, judges.evidence(comparison, [*chain(*found)], [[end] for end in ends]), strict=True)
    needless = {end: one.need for end, one in weighed if one.need < _NEEDLESS and one.gain < _CLEAR_GAIN}
    trimmed = []
    for group in found:
        spare = min((end for end in group if end in needless), key=needless.__getitem__, default=None)
        rest = [one for one in group if one is not spare]
        trimmed.append(rest if keeps_meaning(comparison, rest[0].through(rest[-1])) else group)
    return trimmed


def _size(comparison: Comparison, group: Sequence[Difference]) -> int:
    """The words that go or come. One that only moves is not counted."""
    old, new = map(Counter, comparison.words(group[0].through(group[-1])))
    return ((old - new) + (new - old)).total()


def _touches(comparison: Comparison, group: Sequence[Difference], places: Sequence[Range]) -> bool:
    first, stop = group[0].old.start, group[-1].old.stop
    words = comparison.old[first:stop] or comparison.old[max(first - 1, 0) : stop + 1]
    return any(start <= words[-1].end and words[0].start <= end for start, end in places)


def _doubt_at(comparison: Comparison, group: Sequence[Difference], doubts: Sequence[Doubt]) -> float:
    near = comparison.old[max(group[0].old.start - 1, 0) : group[-1].old.stop + 1]
    return most_doubt(doubts, near[0].start, near[-1].end)


def _findings(
    comparison: Comparison, group: Sequence[Difference], penn_tags: PennTags, unmade: Sequence[Difference]
) -> tuple[Finding, ...]:
    others = [one for one in unmade if one not in group]
    findings = tuple(comparison.finding(part, penn_tags, others) for part in as_explained(comparison, group))
    if any(one.overlaps(other) for one, other in pairwise(findings)):
        return (comparison.finding(group[0].through(group[-1]), penn_tags, others),)
    return findings
