"""The local checker: ask every source, merge, and repeat until the text is stable. Then see what doubt is left."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain

from spacy.language import Language

from coach.checker.completeness import awaited_rewrites, is_complete
from coach.checker.doubt import Doubt, Doubts
from coach.checker.draft import CheckRequest, Draft, only_joins
from coach.checker.explaining import explain
from coach.checker.harmful_edits import is_harmful
from coach.checker.mentions import without_mentions
from coach.checker.rewrites import edits_from_rewrites
from coach.checker.rewrites.evidence import Judges
from coach.engines.verifier import Verifier
from coach.english.passage import Passage, ReadsAhead, Source, parse
from coach.text.plain import plain
from domain.findings import Finding, Severity, Strictness, Verdict

__all__ = ["CheckRequest", "Checked", "Checker"]


@dataclass(frozen=True)
class Checked:
    verdict: Verdict
    doubts: tuple[Doubt, ...] = ()  # of the words of the correction, or of a text that passed
    to_rewrite: tuple[str, ...] = ()  # check again with rewrites of these sentences, and less doubt may be left


class Checker:
    def __init__(self, nlp: Language, sources: Sequence[Source], verifier: Verifier | None = None) -> None:
        """`verifier` weighs rewrites."""
        self.nlp = nlp
        self._sources = sources
        self._judges = Judges(self.doubts, verifier) if verifier else None
        self._seer = next((source for source in sources if isinstance(source, Doubts)), None)
        self._penn_tags = lru_cache(1)(lambda text: {token.idx: token.tag_ for token in nlp(plain(text))})

    @property
    def sees_doubt(self) -> bool:
        return self._seer is not None

    def check(self, text: str, strictness: Strictness) -> Verdict:
        return self.check_all([CheckRequest(text, strictness)])[0]

    def check_all(self, requests: Sequence[CheckRequest], parsed: Sequence[Passage] = ()) -> list[Verdict]:
        return [checked.verdict for checked in self.examine(requests, parsed)]

    def examine(self, requests: Sequence[CheckRequest], parsed: Sequence[Passage] = ()) -> list[Checked]:
        """Checks each request, giving its verdict and the doubt left. `parsed` is their texts, if already parsed."""
        drafts = pending = self._settled(requests, parsed)
        while pending:
            found = self.doubts([d.text for d in pending], [d.request.before for d in pending])
            for draft, doubts in zip(pending, found, strict=True):
                draft.note_doubts(doubts)
            pending = [draft for draft in pending if draft.take(self._from_rewrites(draft))]
            self._settle(pending)
        wordings = {
            index: replace(draft.request, text=wording, outside=(), outside_natural=None, glosses=())
            for index, draft in enumerate(drafts)
            if (wording := draft.natural_wording())
        }
        naturals = dict(zip(wordings, self._settled(list(wordings.values())), strict=True))
        return [self._checked(draft, naturals.get(index)) for index, draft in enumerate(drafts)]

    def doubts(self, texts: Sequence[str], befores: Sequence[str] = ()) -> list[list[Doubt]]:
        """Each word's chance of being wrong; no words on a host with no tagger. Free for a text just checked."""
        return self._seer.doubts(texts, befores or [""] * len(texts)) if self._seer else [[] for _ in texts]

    def parse(self, texts: Sequence[str], befores: Sequence[str] = ()) -> list[Passage]:
        """Parses texts that are about to be checked, each with the turn before it."""
        befores = befores or [""] * len(texts)
        for source in self._sources:
            if isinstance(source, ReadsAhead):
                source.read_ahead(texts, befores)
        return parse(self.nlp, texts, befores)

    def _settled(self, requests: Sequence[CheckRequest], parsed: Sequence[Passage] = ()) -> list[Draft]:
        drafts = [Draft(request, [request.text]) for request in requests]
        self._settle(
            [draft for draft in drafts if not draft.request.is_vouched],
            [passage for passage, request in zip(parsed, requests, strict=False) if not request.is_vouched],
        )
        return drafts

    def _settle(self, unsettled: list[Draft], parsed: Sequence[Passage] = ()) -> None:
        while unsettled:
            texts, befores = [d.text for d in unsettled], [d.request.before for d in unsettled]
            pairs = zip(parsed or self.parse(texts, befores), unsettled, strict=True)
            found = self._find([replace(passage, is_blocked=bool(draft.passes)) for passage, draft in pairs])
            parsed = ()
            unsettled = [draft for draft, findings in zip(unsettled, found, strict=True) if draft.advance(findings)]

    def _find(self, passages: Sequence[Passage]) -> list[list[Finding]]:
        by_source = [source.find(passages) for source in self._sources]
        return [
            without_mentions(passage.text, [_graded(f) for f in chain(*found) if _may_be_made(f, passage)])
            for passage, *found in zip(passages, *by_source, strict=True)
        ]

    def _from_rewrites(self, draft: Draft) -> list[Finding]:
        return edits_from_rewrites(draft, self._judges, self._penn_tags) if self._judges else []

    def _checked(self, draft: Draft, natural: Draft | None) -> Checked:
        request = draft.request
        explained = explain(draft.versions, draft.passes, self._penn_tags) if draft.passes else []
        # What a learner disputes is the sum of several edits, and none of those may come back.
        if causes := {key for one in explained if one.finding.edit_key in request.waived for key in one.causes}:
            return self.examine([replace(request, waived={*request.waived, *causes})])[0]
        glossed = {gloss.edit_key for gloss in request.glosses}
        mended = [one.finding for one in explained if not one.causes <= glossed]
        verdict = Verdict(
            request.text,
            request.strictness,
            correction=draft.text if draft.passes else None,
            natural_version=natural.text if natural and natural.text != draft.text else None,
            findings=tuple(f for f in mended if request.strictness.blocks(f.severity)),
            tolerated=(*(f for f in mended if not request.strictness.blocks(f.severity)), *draft.tolerated),
            complete=is_complete(draft, mended, sees_doubt=self.sees_doubt),
        )
        return Checked(verdict, tuple(draft.doubts), awaited_rewrites(draft) if self._judges else ())


def _may_be_made(finding: Finding, passage: Passage) -> bool:
    return not passage.is_protected(finding.start, finding.end) and not is_harmful(passage.text, finding)


def _graded(finding: Finding) -> Finding:
    """Chat is free with apostrophes and hyphens, so an edit that changes nothing else is minor, whoever proposes it."""
    return replace(finding, severity=Severity.MINOR) if only_joins(finding) else finding
