"""Runs the tagger for the checker: gives its findings, and each word's chance of being wrong."""

import math
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from coach.checker.doubt import Doubt
from coach.checker.tagger.guards import is_allowed
from coach.checker.tagger.judging import (
    LEAST_GAIN,
    LEAST_ODDS,
    MOST_GAIN,
    Thresholds,
    are_rivals,
    verify,
    without_rivals,
)
from coach.checker.tagger.proposals import Proposal, propose
from coach.checker.tagger.reading import Window, read
from coach.engines.encoder import TagModel
from coach.engines.verifier import Verifier
from coach.english.passage import Passage
from coach.patterns import describe
from coach.patterns.naming.tags import PREPOSITIONS
from coach.patterns.titles import outside_titles
from domain.findings import Finding, Severity

_MOST_CONFIDENCE = 0.8  # under the rules', so that a rule wins an overlap
_NEAR_CHARACTERS = 30


class Tagger:
    def __init__(self, model: TagModel, verifier: Verifier, thresholds: Thresholds) -> None:
        self.verifier = verifier
        self._model = model
        self._thresholds = thresholds
        self._thread = ThreadPoolExecutor(1, "tagger")
        self._ahead: tuple[tuple[list[str], list[str]], Future[list[list[Window]]]] | None = None

    def read_ahead(self, texts: Sequence[str], befores: Sequence[str]) -> None:
        asked = list(texts), list(befores)
        self._ahead = asked, self._thread.submit(read, self._model, *asked)

    def read(self, texts: Sequence[str], befores: Sequence[str]) -> list[list[Window]]:
        ahead, self._ahead = self._ahead, None
        early = ahead[1].result() if ahead else []  # awaited even if unwanted: the model serves one thread at a time
        return early if ahead and ahead[0] == (list(texts), list(befores)) else read(self._model, texts, befores)

    def doubts(self, texts: Sequence[str], befores: Sequence[str]) -> list[list[Doubt]]:
        return [[doubt for window in windows for doubt in _doubts(window)] for windows in self.read(texts, befores)]

    def find(self, passages: Sequence[Passage]) -> list[list[Finding]]:
        windows = self.read([p.text for p in passages], [p.before for p in passages])
        return self.find_beside(passages, windows, [[] for _ in passages])

    def find_beside(
        self, passages: Sequence[Passage], windows: Sequence[list[Window]], surer: Sequence[list[Finding]]
    ) -> list[list[Finding]]:
        """Finds mistakes, leaving those near a `surer` finding for the next pass: they are often the same fault."""
        limits = [self._thresholds.limits(is_blocked=passage.is_blocked) for passage in passages]
        hopeful = [(n, self._hopeful(w, surer[n], limits[n][0])) for n, own in enumerate(windows) for w in own]
        gains = verify(self.verifier, [p for n, proposals in hopeful for p in self._undecided(proposals, limits[n][1])])
        found: list[list[Finding]] = [[] for _ in passages]
        for owner, proposals in hopeful:
            best = without_rivals((p, self._thresholds.score(p, gains.get(p, LEAST_GAIN))) for p in proposals)
            text, (least, clear) = passages[owner].text, limits[owner]
            kept = (self._finding(text, p, score, clear) for p, score in best if score > least)
            found[owner] += outside_titles(text, kept)
        return found

    def _hopeful(self, window: Window, surer: list[Finding], least: float) -> list[Proposal]:
        return [
            proposal
            for proposal in propose(self._model, window, LEAST_ODDS)
            if self._thresholds.score(proposal, MOST_GAIN) > least
            and is_allowed(proposal.edit)
            and not any(blocks_near(proposal.edit.start, proposal.edit.end, other) for other in surer)
        ]

    def _undecided(self, proposals: list[Proposal], clear: float) -> Iterator[Proposal]:
        """The verifier is the dearest step, so it is not asked about an edit that stands whatever it says."""
        for proposal in proposals:
            is_sure = self._thresholds.score(proposal, LEAST_GAIN) > clear
            if not is_sure or any(other is not proposal and are_rivals(proposal, other) for other in proposals):
                yield proposal

    def _finding(self, text: str, proposal: Proposal, score: float, clear: float) -> Finding:
        edit, pattern = proposal.edit, describe(proposal.pattern)
        # A missing preposition belongs to both its neighbours, and so overlaps a rule that adds it to either.
        joins = edit.template.endswith(" 1") and edit.added in PREPOSITIONS and edit.at(-1).isascii()
        lead = text[edit.words[edit.index - 1].start : edit.start] if joins and edit.at(-1).isalpha() else ""
        severity = Severity.MAJOR if pattern.is_major else Severity.CLEAR
        return Finding(
            start=edit.start - len(lead),
            span=lead + text[edit.start : edit.end],
            fix=lead + edit.fix(),
            category=pattern.category,
            pattern=proposal.pattern,
            severity=severity if score > clear else Severity.MINOR,
            confidence=_MOST_CONFIDENCE * _chance(score),
            reason=proposal.reason,
        )


def blocks_near(start: int, end: int, finding: Finding) -> bool:
    is_near = finding.start < end + _NEAR_CHARACTERS and start - _NEAR_CHARACTERS < finding.end
    return is_near and finding.severity > Severity.MINOR


def _doubts(window: Window) -> Iterator[Doubt]:
    for word, odds in zip(window.words, window.odds.tolist(), strict=True):
        if not word.is_mark:
            yield Doubt(word.start, word.end, _chance(odds))


def _chance(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))
