"""Defines `Passage`, a parsed message, and `Source`, anything that finds mistakes in one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from spacy.language import Language
from spacy.tokens import Doc

from coach.text.plain import plain, protected_ranges
from domain.findings import Finding

_BATCH_SIZE = 64


@dataclass(frozen=True)
class Passage:
    text: str  # as typed
    doc: Doc  # the parse of plain(text)
    protected: tuple[tuple[int, int], ...]  # code, addresses and Chinese, which no edit may touch
    before: str = ""  # the turn that it answers
    is_blocked: bool = False  # it is being mended, so an edit needs less evidence than a block does

    def is_protected(self, start: int, end: int) -> bool:
        return any(start < last and first < end for first, last in self.protected)


def parse(nlp: Language, texts: Sequence[str], befores: Sequence[str] = ()) -> list[Passage]:
    docs = nlp.pipe((plain(text) for text in texts), batch_size=_BATCH_SIZE)
    parts = zip(texts, docs, befores or [""] * len(texts), strict=True)
    return [Passage(text, doc, protected_ranges(text), before) for text, doc, before in parts]


@runtime_checkable
class ReadsAhead(Protocol):
    """A source whose slowest step needs no parse, and so can run on another core while the parser does."""

    def read_ahead(self, texts: Sequence[str], befores: Sequence[str]) -> None: ...


class Source(Protocol):
    """Anything that finds mistakes in passages: the rules, spelling or the tagger."""

    def find(self, passages: Sequence[Passage]) -> list[list[Finding]]:
        """One list of findings for each passage. They may overlap."""
        ...
