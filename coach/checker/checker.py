"""The local checker: ask every source, merge, and repeat until the text is stable."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from spacy.language import Language

from coach.checker.doubt import Doubt, Doubts
from coach.checker.harmful_edits import is_harmful
from coach.checker.mentions import without_mentions
from coach.checker.merge import apply, merge
from coach.english.passage import Passage, ReadsAhead, Source, parse
from coach.text.diff import changes
from coach.text.plain import plain
from domain.findings import Category, Finding, Severity, Strictness, Verdict

_MAX_PASSES = 8


@dataclass(frozen=True)
class CheckRequest:
    text: str
    strictness: Strictness
    waived: Collection[str] = ()  # edit keys that this learner has disputed
    outside: Sequence[Finding] = ()  # from the endpoint
    outside_natural: str | None = None
    ignored: Collection[Category] = ()
    unsure: Collection[str] = ()  # stretches of a transcript that may be misheard, and that no edit may touch
    before: str = ""  # the turn that the text answers, which shows the tense and the referents


@dataclass
class _Draft:
    """A message on its way to a text that passes."""

    request: CheckRequest
    versions: list[str]
    passes: list[list[Finding]] = field(default_factory=list)
    tolerated: list[list[Finding]] = field(default_factory=list)  # in each version that was read

    def advance(self, found: list[Finding]) -> bool:
        """Apply one pass of findings, and say whether the new text needs another."""
        # The endpoint's edits go in alone: mixed with ours, one fault could be mended at both its ends.
        outside = [] if self.passes else self._undisputed(self.request.outside)
        found = self._undisputed(found)
        blocks = self.request.strictness.blocks
        blocking = merge(f for f in outside if blocks(f.severity)) or merge(f for f in found if blocks(f.severity))
        self.tolerated.append(merge(f for f in (*outside, *found) if not blocks(f.severity)))
        text = apply(self.versions[-1], blocking or self.tolerated[-1])
        if text in self.versions:
            # Sources that undo each other: stop where the circle began, so that this text passes when sent back.
            # A tolerated edit closes a circle too, or a stricter profile would pass what this one blocks.
            entry = self.versions.index(text)
            del self.versions[entry + 1 :], self.passes[entry:], self.tolerated[entry + 1 :]
            return False
        if not blocking:
            return False
        self.versions.append(text)
        self.passes.append(blocking)
        return len(self.passes) < _MAX_PASSES

    def _undisputed(self, found: Sequence[Finding]) -> list[Finding]:
        """A disputed edit also shields its words from another source's fix."""
        disputed = [f for f in found if f.edit_key in self.request.waived]
        found = [f for f in found if not self._is_ignored(f) and not self._may_be_misheard(f)]
        return [f for f in found if f.span != f.fix and not any(f.overlaps(other) for other in disputed)]

    def _is_ignored(self, finding: Finding) -> bool:
        ignored = self.request.ignored
        return finding.category in ignored or (Category.PUNCTUATION in ignored and _only_joins(finding))

    def _may_be_misheard(self, finding: Finding) -> bool:
        """A stretch is found by its words, since earlier passes move it."""
        return any(
            stretch in self.versions[-1][max(finding.start - len(stretch) + 1, 0) : finding.end + len(stretch) - 1]
            for stretch in self.request.unsure
        )

    def mistakes(self) -> tuple[Finding, ...]:
        """The learner's own mistakes: a later pass also tidies up after our edits, and that is not theirs."""
        first, *later = self.passes
        if later:
            first = _not_undone(first, self.request.text, self.versions[-1])
        return (*first, *(f for found in later for f in found if f.span in self.request.text))

    def natural_wording(self) -> str | None:
        if not self.passes:
            return None
        for text, found in zip(self.versions, self.passes, strict=False):
            if any(finding.natural for finding in found):
                return self.request.outside_natural or apply(text, found, natural=True)
        return self.request.outside_natural


class Checker:
    def __init__(self, nlp: Language, sources: Sequence[Source], quick: Sequence[Source] = ()) -> None:
        """`quick` sources cost little beside the rest, and foretell most corrections."""
        self.nlp = nlp
        self._sources = sources
        self._quick = quick

    def check(self, text: str, strictness: Strictness) -> Verdict:
        return self.check_all([CheckRequest(text, strictness)])[0]

    def doubts(self, texts: Sequence[str], befores: Sequence[str] = ()) -> list[list[Doubt]]:
        """Each word's chance of being wrong; no words on a host with no tagger. Free for a text just checked."""
        seer = next((source for source in self._sources if isinstance(source, Doubts)), None)
        return seer.doubts(texts, befores or [""] * len(texts)) if seer else [[] for _ in texts]

    def parse(self, texts: Sequence[str], befores: Sequence[str] = ()) -> list[Passage]:
        """Texts that are about to be checked, with the turn before each."""
        befores = befores or [""] * len(texts)
        for source in self._sources:
            if isinstance(source, ReadsAhead):
                source.read_ahead(texts, befores)
        return parse(self.nlp, texts, befores)

    def looks_faulty(self, requests: Sequence[CheckRequest], parsed: Sequence[Passage]) -> list[bool]:
        """A guess, for choosing whom to serve first."""
        return [
            any(request.strictness.blocks(finding.severity) for finding in chain(*found))
            for request, *found in zip(requests, *(source.find(parsed) for source in self._quick), strict=True)
        ]

    def check_all(self, requests: Sequence[CheckRequest], parsed: Sequence[Passage] = ()) -> list[Verdict]:
        """`parsed` is their texts, from a caller who needs the parse too."""
        drafts = self._settle(requests, parsed)
        wordings = {
            index: replace(draft.request, text=wording, outside=(), outside_natural=None)
            for index, draft in enumerate(drafts)
            if (wording := draft.natural_wording())
        }
        naturals = dict(zip(wordings, self._settle(list(wordings.values())), strict=True))
        return [_verdict(draft, naturals.get(index)) for index, draft in enumerate(drafts)]

    def _settle(self, requests: Sequence[CheckRequest], parsed: Sequence[Passage] = ()) -> list[_Draft]:
        drafts = unsettled = [_Draft(request, [request.text]) for request in requests]
        while unsettled:
            texts, befores = [d.versions[-1] for d in unsettled], [d.request.before for d in unsettled]
            found = self._find(parsed or self.parse(texts, befores))
            parsed = ()
            unsettled = [draft for draft, findings in zip(unsettled, found, strict=True) if draft.advance(findings)]
        return drafts

    def _find(self, passages: Sequence[Passage]) -> list[list[Finding]]:
        by_source = [source.find(passages) for source in self._sources]
        return [
            without_mentions(passage.text, [_graded(f) for f in chain(*found) if _may_be_made(f, passage)])
            for passage, *found in zip(passages, *by_source, strict=True)
        ]


def _may_be_made(finding: Finding, passage: Passage) -> bool:
    return not passage.is_protected(finding.start, finding.end) and not is_harmful(passage.text, finding)


def _not_undone(findings: list[Finding], typed: str, correction: str) -> list[Finding]:
    """One fault may be mended at both its ends, and the wrong end put back. That end's reason would mislead."""
    changed = [change.old for change in changes(typed, correction)]

    def shows(finding: Finding) -> bool:
        return finding.fix in correction or any(
            finding.start - 1 <= start <= finding.end if start == end else start < finding.end and finding.start < end
            for start, end in changed
        )

    return list(filter(shows, findings)) or findings


def _graded(finding: Finding) -> Finding:
    """Chat is free with apostrophes and hyphens, so an edit that changes nothing else is minor, whoever proposes it."""
    return replace(finding, severity=Severity.MINOR) if _only_joins(finding) else finding


def _only_joins(finding: Finding) -> bool:
    """Whether the edit changes nothing but apostrophes and hyphens."""
    typed, fixed = (plain(text).replace("'", "").replace("-", " ") for text in (finding.span, finding.fix))
    return typed == fixed


def _verdict(draft: _Draft, natural: _Draft | None) -> Verdict:
    request, correction = draft.request, draft.versions[-1]
    if not draft.passes:
        return Verdict(request.text, request.strictness, tolerated=tuple(draft.tolerated[-1]))
    better = natural.versions[-1] if natural and natural.versions[-1] != correction else None
    return Verdict(request.text, request.strictness, correction, better, draft.mistakes(), tuple(draft.tolerated[-1]))
