"""The tagger as a source of findings."""

import math
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from coach.checker.doubt import Doubt
from coach.checker.tagger.judging import LEAST_GAIN, MOST_GAIN, Thresholds, are_rivals, without_rivals
from coach.checker.tagger.proposals import Proposal, TaggedWindow, tag_windows
from coach.checker.tagger.second_opinion import blocks_near, upheld
from coach.engines.encoder import TagModel
from coach.engines.verifier import Verifier
from coach.english.passage import Passage, Source
from coach.patterns import describe
from coach.patterns.naming.tags import PREPOSITIONS
from coach.patterns.naming.words import Word
from coach.patterns.rules import RuleSource
from coach.patterns.titles import outside_titles
from domain.findings import Finding, Severity

_MOST_CONFIDENCE = 0.8  # under the rules', so that a rule wins an overlap


class TaggerSource:
    def __init__(
        self, model: TagModel, verifier: Verifier, thresholds: Thresholds, surer: Sequence[Source] = ()
    ) -> None:
        self._model = model
        self._verifier = verifier
        self._thresholds = thresholds
        self._surer = surer
        self._thread = ThreadPoolExecutor(1, "tagger")
        self._ahead: tuple[list[str], Future[list[TaggedWindow]]] | None = None

    def read_ahead(self, texts: Sequence[str], befores: Sequence[str]) -> None:
        self._ahead = list(texts), self._thread.submit(tag_windows, self._model, texts)

    def doubts(self, texts: Sequence[str], befores: Sequence[str]) -> list[list[Doubt]]:
        found: list[list[Doubt]] = [[] for _ in texts]
        for window in tag_windows(self._model, texts):
            pairs = zip(window.words, window.odds.tolist(), strict=True)
            found[window.owner] += [
                Doubt(w.start, w.end, 1 / (1 + math.exp(-odds))) for w, odds in pairs if not w.is_mark
            ]
        return found

    def find(self, passages: Sequence[Passage]) -> list[list[Finding]]:
        texts = [passage.text for passage in passages]
        ahead, self._ahead = self._ahead, None
        by_source = {source: source.find(passages) for source in self._surer}
        by_rules = _joined([found for source, found in by_source.items() if isinstance(source, RuleSource)], len(texts))
        tagged = ahead[1].result() if ahead and ahead[0] == texts else tag_windows(self._model, texts)
        findings = upheld(self._verifier, texts, tagged, by_rules, _joined(by_source.values(), len(texts)))
        hopeful = [(window.owner, self._hopeful(window.proposals, findings[window.owner])) for window in tagged]
        gains = verify(self._verifier, [p for _, proposals in hopeful for p in self._undecided(proposals)])
        for owner, proposals in hopeful:
            scored = [(p, self._thresholds.margin(p, gains.get(p, LEAST_GAIN))) for p in proposals]
            text, least = passages[owner].text, -self._thresholds.exam_allowance
            found = (_finding(text, proposal, margin) for proposal, margin in without_rivals(scored) if margin > least)
            findings[owner] += outside_titles(text, found)
        return findings

    def _hopeful(self, proposals: list[Proposal], surer: list[Finding]) -> list[Proposal]:
        return [p for p in proposals if self._could_stand(p) and not _must_wait(p.edit.replaced, surer)]

    def _could_stand(self, proposal: Proposal) -> bool:
        return self._thresholds.margin(proposal, MOST_GAIN) > -self._thresholds.exam_allowance

    def _undecided(self, proposals: list[Proposal]) -> Iterator[Proposal]:
        """The verifier is the dearest step, so it is not asked about an edit that stands whatever it says."""
        for proposal in proposals:
            is_sure = self._thresholds.margin(proposal, LEAST_GAIN) > 0
            if not is_sure or any(other is not proposal and are_rivals(proposal, other) for other in proposals):
                yield proposal


def verify(verifier: Verifier, proposals: Sequence[Proposal]) -> dict[Proposal, float]:
    """How much likelier each edit makes its text."""
    readings = {proposal: proposal.edit.readings() for proposal in proposals}
    likelihood = verifier.log_probabilities([text for pair in readings.values() for text in pair])
    return {proposal: likelihood[edited] - likelihood[without] for proposal, (without, edited) in readings.items()}


def _joined(by_source: Collection[list[list[Finding]]], count: int) -> list[list[Finding]]:
    return [[finding for found in by_source for finding in found[index]] for index in range(count)]


def _must_wait(words: Sequence[Word], surer: list[Finding]) -> bool:
    """Beside another finding, an edit often mends the same fault from its other end. It gets the next pass."""
    return any(blocks_near(words[0].start, words[-1].end, other) for other in surer)


def _finding(text: str, proposal: Proposal, margin: float) -> Finding:
    edit = proposal.edit
    start, end = edit.replaced[0].start, edit.replaced[-1].end
    # A missing preposition belongs to both its neighbours, and so overlaps a rule that adds it to either.
    joins = (
        edit.template.endswith(" 1") and edit.added in PREPOSITIONS and edit.at(-1).isascii() and edit.at(-1).isalpha()
    )
    lead = text[edit.words[edit.index - 1].start : start] if joins else ""
    return Finding(
        start=start - len(lead),
        span=lead + text[start:end],
        fix=lead + edit.fix(),
        category=describe(proposal.pattern).category,
        pattern=proposal.pattern,
        severity=_severity(proposal.pattern) if margin > 0 else Severity.MINOR,
        confidence=_MOST_CONFIDENCE / (1 + math.exp(-1 - margin / 2)),
        reason=proposal.reason,
    )


def _severity(pattern: str) -> Severity:
    return Severity.MAJOR if describe(pattern).is_major else Severity.CLEAR
