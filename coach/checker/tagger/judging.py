"""Decides which proposed edits to keep, given the tagger's odds, the verifier's gain and the kind of edit."""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from coach.checker.tagger.proposals import Proposal
from coach.engines.verifier import Verifier

# How much likelier, in nats, the verifier finds the text with the edit. Past these, more is no better evidence.
LEAST_GAIN, MOST_GAIN = -4.0, 8.0
LEAST_ODDS = -1.0  # of a word whose edits are weighed at all
_SUREST_ODDS = 8.0
_RIVAL_DISTANCE = 5


@dataclass(frozen=True)
class Thresholds:
    """Weights and limits fitted by training/calibrate.py. A score is roughly the log-odds that an edit is right."""

    weights: Sequence[float]  # of `evidence`
    by_pattern: Mapping[str, float]
    to_block: float
    to_block_at_exam: float
    to_mend: float  # in a message that is blocked already

    @classmethod
    def read(cls, path: Path) -> "Thresholds":
        return cls(**json.loads(path.read_text("utf-8")))

    def limits(self, *, is_blocked: bool) -> tuple[float, float]:
        """The scores above which an edit is a small point, and a clear fault."""
        return (self.to_mend, self.to_mend) if is_blocked else (self.to_block_at_exam, self.to_block)

    def score(self, proposal: Proposal, gain: float) -> float:
        weighed = sum(weight * value for weight, value in zip(self.weights, evidence(proposal, gain), strict=True))
        return weighed + self.by_pattern.get(proposal.pattern, 0.0)


def evidence(proposal: Proposal, gain: float) -> tuple[float, ...]:
    """The values that a score weighs. Growth is one, because the verifier finds any longer text less likely."""
    gain = min(max(gain, LEAST_GAIN), MOST_GAIN)
    return min(proposal.odds, _SUREST_ODDS), math.log(proposal.share), gain, proposal.edit.growth, 1.0


def verify(verifier: Verifier, proposals: Sequence[Proposal]) -> dict[Proposal, float]:
    """How much likelier each edit makes its text."""
    readings = {proposal: proposal.edit.readings() for proposal in proposals}
    likelihood = verifier.log_probabilities([text for pair in readings.values() for text in pair])
    return {proposal: likelihood[edited] - likelihood[without] for proposal, (without, edited) in readings.items()}


def without_rivals(scored: Iterable[tuple[Proposal, float]]) -> list[tuple[Proposal, float]]:
    """The best of each group of nearby edits, which often mend one fault from both its ends ("the dog bark").

    A second fault gets its turn in the checker's next pass.
    """
    kept: list[tuple[Proposal, float]] = []
    for proposal, score in sorted(scored, key=lambda pair: -pair[1]):
        if not any(are_rivals(proposal, other) for other, _ in kept):
            kept.append((proposal, score))
    return kept


def are_rivals(one: Proposal, other: Proposal) -> bool:
    first, last = sorted((one.edit.index, other.edit.index))
    return last - first <= _RIVAL_DISTANCE and not any(word.ends_sentence for word in one.edit.words[first:last])
