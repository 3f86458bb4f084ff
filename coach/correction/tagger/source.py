"""The tagger as a source of findings."""

import math
from collections.abc import Iterator, Sequence

from coach.correction.passage import Passage, plain
from coach.correction.tagger.judging import LEAST_GAIN, MOST_GAIN, Thresholds, are_rivals, without_rivals
from coach.correction.tagger.patterns import CATEGORIES, severity_of
from coach.correction.tagger.proposals import Proposal, propose
from coach.correction.tagger.words import split_words, windows
from coach.engines.encoder import TagModel
from coach.engines.verifier import Verifier
from domain.findings import Finding, Severity

_MOST_CONFIDENCE = 0.8  # under the rules', so that a rule wins an overlap


class TaggerSource:
    def __init__(self, model: TagModel, verifier: Verifier, thresholds: Thresholds) -> None:
        self._model = model
        self._verifier = verifier
        self._thresholds = thresholds

    def find(self, passages: Sequence[Passage]) -> list[list[Finding]]:
        proposed = proposals_by_window(self._model, [passage.text for passage in passages])
        hopeful = [(owner, [p for p in proposals if self._could_stand(p, MOST_GAIN)]) for owner, proposals in proposed]
        gains = verify(self._verifier, [p for _, proposals in hopeful for p in self._undecided(proposals)])
        findings: list[list[Finding]] = [[] for _ in passages]
        for owner, proposals in hopeful:
            scored = [(p, self._thresholds.margin(p, gains.get(p, LEAST_GAIN))) for p in proposals]
            findings[owner] += [
                _finding(passages[owner].text, proposal, margin)
                for proposal, margin in without_rivals(scored)
                if margin > -self._thresholds.exam_allowance
            ]
        return findings

    def _could_stand(self, proposal: Proposal, gain: float) -> bool:
        return self._thresholds.margin(proposal, gain) > -self._thresholds.exam_allowance

    def _undecided(self, proposals: list[Proposal]) -> Iterator[Proposal]:
        """The verifier is the dearest step, so it is not asked about an edit that stands whatever it says."""
        for proposal in proposals:
            is_sure = self._thresholds.margin(proposal, LEAST_GAIN) > 0
            if not is_sure or any(other is not proposal and are_rivals(proposal, other) for other in proposals):
                yield proposal


def proposals_by_window(model: TagModel, texts: Sequence[str]) -> list[tuple[int, list[Proposal]]]:
    """For each window, the index of its text and what the tagger proposes there."""
    owned = [
        (owner, window)
        for owner, text in enumerate(texts)
        for window in windows(split_words(plain(text)))
        if any(word.text.isascii() and word.text.isalpha() for word in window)
    ]
    predictions = model.predict([[word.piece for word in window] for _, window in owned])
    return [(owner, list(propose(window, found))) for (owner, window), found in zip(owned, predictions, strict=True)]


def verify(verifier: Verifier, proposals: Sequence[Proposal]) -> dict[Proposal, float]:
    """How much likelier each edit makes its text."""
    readings = {proposal: proposal.edit.readings() for proposal in proposals}
    likelihood = verifier.log_probabilities([text for pair in readings.values() for text in pair])
    return {proposal: likelihood[edited] - likelihood[without] for proposal, (without, edited) in readings.items()}


def _finding(text: str, proposal: Proposal, margin: float) -> Finding:
    start, end = proposal.edit.replaced[0].start, proposal.edit.replaced[-1].end
    return Finding(
        start=start,
        span=text[start:end],
        fix=proposal.edit.fix(),
        category=CATEGORIES[proposal.pattern],
        pattern=proposal.pattern,
        severity=severity_of(proposal.pattern) if margin > 0 else Severity.MINOR,
        confidence=_MOST_CONFIDENCE / (1 + math.exp(-1 - margin / 2)),
        reason=proposal.reason,
    )
