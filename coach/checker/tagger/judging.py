"""Which proposals stand, given the tagger's odds, the verifier's gain and each pattern's threshold."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from coach.checker.tagger.proposals import Proposal

# How much likelier, in nats, the verifier finds the text with the edit. Past these, more is no better evidence.
LEAST_GAIN, MOST_GAIN = -3.0, 8.0
_RIVAL_DISTANCE = 5


@dataclass(frozen=True)
class Thresholds:
    """Fitted by training/calibrate.py. Evidence is in the units of the tagger's log-odds."""

    share_weight: float
    gain_weight: float
    growth_weight: float  # the verifier finds any longer text less likely, and this makes up for it
    exam_allowance: float  # this far under its threshold, an edit is still a minor finding
    by_pattern: Mapping[str, float]

    @classmethod
    def read(cls, path: Path) -> "Thresholds":
        return cls(**json.loads(path.read_text("utf-8")))

    def margin(self, proposal: Proposal, gain: float) -> float:
        """How far the evidence is over the threshold."""
        gain = min(max(gain, LEAST_GAIN), MOST_GAIN)
        evidence = proposal.odds + self.share_weight * proposal.share + self.gain_weight * gain
        return evidence + self.growth_weight * proposal.edit.growth - self.by_pattern[proposal.pattern]


def without_rivals(scored: Iterable[tuple[Proposal, float]]) -> list[tuple[Proposal, float]]:
    """The best of each group of nearby edits, which often mend one fault from both its ends ("the dog bark").

    A second fault gets its turn in the checker's next pass.
    """
    kept: list[tuple[Proposal, float]] = []
    for proposal, margin in sorted(scored, key=lambda pair: -pair[1]):
        if not any(are_rivals(proposal, other) for other, _ in kept):
            kept.append((proposal, margin))
    return kept


def are_rivals(one: Proposal, other: Proposal) -> bool:
    first, last = sorted((one.edit.index, other.edit.index))
    return last - first <= _RIVAL_DISTANCE and not any(word.ends_sentence for word in one.edit.words[first:last])
