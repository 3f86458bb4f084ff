"""Holds a message and its edits while the checker corrects it, pass by pass."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from coach.checker.doubt import Doubt
from coach.checker.merge import apply, merge
from coach.lexicon.dialects import spellings_of
from coach.text.plain import plain, protected_ranges
from domain.findings import Category, Finding, Severity, Strictness

_SURE = 0.65  # every rule, and an edit that the tagger gives four chances in five
_MAX_PASSES = 12
_WORD = re.compile(r"\b[a-z]+\b")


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
    glosses: Sequence[Finding] = ()  # English for Chinese words: in the correction, but no mistake
    rewrites: Mapping[str, str] = field(default_factory=dict)  # a doubted sentence → a language model's rewrite
    is_vouched: bool = False  # our own words, or disputed ones: they pass, though they may be doubted


@dataclass
class Draft:
    request: CheckRequest
    versions: list[str]
    passes: list[list[Finding]] = field(default_factory=list)
    tolerated: list[Finding] = field(default_factory=list)  # in the last version
    doubts: list[Doubt] = field(default_factory=list)  # of the last version, once it is stable
    rewritten: set[str] = field(default_factory=set)  # the sentences whose rewrites have been weighed
    lacks_rewrite: bool = False  # a doubted sentence had none, or a likely edit of it fell
    _tolerated_in: dict[str, list[Finding]] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return self.versions[-1]

    @property
    def ran_out(self) -> bool:
        return len(self.passes) >= _MAX_PASSES

    @property
    def before_guesses(self) -> str:
        """The text with only the sure edits that came before the first guess, or beside it."""
        for text, found in zip(self.versions, self.passes, strict=False):
            if len(sure := [finding for finding in found if finding.confidence >= _SURE]) < len(found):
                return apply(text, sure)
        return self.text

    def advance(self, found: Sequence[Finding]) -> bool:
        """Apply one pass of findings, and say whether the new text needs another."""
        # The endpoint's edits go in alone: mixed with ours, one fault could be mended at both its ends.
        outside = [] if self.passes else self.permitted((*self.request.glosses, *self.request.outside))
        found = self.permitted(found)
        blocking = self._blocking(outside) or self._blocking(found)
        tolerated = merge(f for f in (*outside, *found) if not self._blocks(f.severity))
        self.tolerated = self._tolerated_in[self.text] = tolerated
        text = apply(self.text, blocking or tolerated)
        if text in self.versions:
            # Sources that undo each other: stop where the circle began, so that this text passes when sent back.
            # A tolerated edit closes a circle too, or a stricter profile would pass what this one blocks.
            entry = self.versions.index(text)
            del self.versions[entry + 1 :], self.passes[entry:]
            self.tolerated = self._tolerated_in[text]
            return False
        return self.take(blocking)

    def take(self, findings: list[Finding]) -> bool:
        """Apply merged findings, and say whether there is a new text to read."""
        text = apply(self.text, findings)
        if self.ran_out or text in self.versions:
            return False
        self.versions.append(text)
        self.passes.append(findings)
        return True

    def permitted(self, found: Sequence[Finding]) -> list[Finding]:
        """The findings that may be applied. A disputed edit also shields its words from another source's fix."""
        disputed = [f for f in found if f.edit_key in self.request.waived]
        found = [f for f in found if not self._is_ignored(f) and not self._may_be_misheard(f.start, f.end)]
        found = [replace(f, fix=_WORD.sub(self._in_own_dialect, f.fix)) for f in found]
        return [f for f in found if f.span != f.fix and not any(f.overlaps(other) for other in disputed)]

    def note_doubts(self, doubts: Sequence[Doubt]) -> None:
        """Store the doubts, except those in code, a stretch that may be misheard or a disputed wording."""
        spans = {key.partition("→")[0] for key in self.request.waived}
        lowered, protected = self.text.lower(), protected_ranges(self.text)
        disputed = [span for span in spans if span in lowered]
        self.doubts = [
            doubt
            for doubt in doubts
            if not self._may_be_misheard(doubt.start, doubt.end)
            and not any(start < doubt.end and doubt.start < end for start, end in protected)
            and not any(_stands_at(span, lowered, doubt) for span in disputed)
        ]

    def natural_wording(self) -> str | None:
        if not self.passes:
            return None
        if self.rewritten:  # a rule's wording is of the sentence before it was mended
            return self.request.outside_natural
        for text, found in zip(self.versions, self.passes, strict=False):
            if any(finding.natural for finding in found):
                return self.request.outside_natural or apply(text, found, natural=True)
        return self.request.outside_natural

    def _blocks(self, severity: Severity) -> bool:
        """A correction must be right English, so once a message is blocked, every profile mends its clear faults."""
        return self.request.strictness.blocks(severity) or (bool(self.passes) and severity > Severity.MINOR)

    def _blocking(self, found: Sequence[Finding]) -> list[Finding]:
        return merge(f for f in found if self._blocks(f.severity))

    def _in_own_dialect(self, word: re.Match[str]) -> str:
        """A word that comes back after several edits keeps the learner's spelling: cancelled, cancel, cancelled."""
        if len(spellings := spellings_of(word[0])) < 2 or not self.passes:
            return word[0]
        return min(set(spellings).intersection(_WORD.findall(self.request.text)), default=word[0])

    def _is_ignored(self, finding: Finding) -> bool:
        ignored = self.request.ignored
        return finding.category in ignored or (Category.PUNCTUATION in ignored and only_joins(finding))

    def _may_be_misheard(self, start: int, end: int) -> bool:
        """A stretch is found by its words, since earlier passes move it."""
        return any(
            stretch in self.text[max(start - len(stretch) + 1, 0) : end + len(stretch) - 1]
            for stretch in self.request.unsure
        )


def only_joins(finding: Finding) -> bool:
    """Whether the edit changes nothing but apostrophes and hyphens."""
    typed, fixed = (plain(text).replace("'", "").replace("-", " ") for text in (finding.span, finding.fix))
    return typed == fixed


def _stands_at(span: str, text: str, doubt: Doubt) -> bool:
    """Whether the doubted word is one of the span's own."""
    return (
        len(span) >= doubt.end - doubt.start and span in text[max(doubt.end - len(span), 0) : doubt.start + len(span)]
    )
