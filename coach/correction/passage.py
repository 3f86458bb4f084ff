"""A message as the sources of findings see it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from spacy.language import Language
from spacy.tokens import Doc

from domain.findings import Finding

# One character for one, so that offsets in the parse are offsets in the learner's text.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "’‘ʼ´“”。、\u3000\u00a0", "''''\"\".,  "
)
_NOT_PROSE = re.compile(
    r"""```.*?``` | `[^`\n]+`                                  # code
    | (?:https?://|www\.)[!-~]+                                # addresses
    | (?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.]+ | (?<!\w)[@\#]\w+    # mail, mentions, tags
    | (?<![\w-])[\w-]+\.(?:com|cn|org|net|io|py|js|txt|pdf|docx?|xlsx?|jpg|png|exe)\b(?:/[!-~]*)?
    | \b[a-z0-9]+_\w+ | \b[a-z0-9]+\(\)                        # identifiers
    | </?[a-z]+>
    | [\u3400-\u9fff]+""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE | re.ASCII,
)
_BATCH_SIZE = 64


def plain(text: str) -> str:
    """The text with curly quotes and full-width forms as ASCII."""
    return text.translate(_PLAIN)


def protected_ranges(text: str) -> tuple[tuple[int, int], ...]:
    return tuple(match.span() for match in _NOT_PROSE.finditer(text))


def prose_of(text: str) -> str:
    """The text without its code, addresses and Chinese."""
    return _NOT_PROSE.sub(" ", text)


@dataclass(frozen=True)
class Passage:
    text: str  # as typed
    doc: Doc  # the parse of plain(text)
    protected: tuple[tuple[int, int], ...]  # code, addresses and Chinese, which no edit may touch

    def is_protected(self, start: int, end: int) -> bool:
        return any(start < last and first < end for first, last in self.protected)


def parse(nlp: Language, texts: Sequence[str]) -> list[Passage]:
    docs = nlp.pipe((plain(text) for text in texts), batch_size=_BATCH_SIZE)
    return [Passage(text, doc, protected_ranges(text)) for text, doc in zip(texts, docs, strict=True)]


@runtime_checkable
class ReadsAhead(Protocol):
    """A source whose slowest step needs no parse, and so can run on another core while the parser does."""

    def read_ahead(self, texts: Sequence[str]) -> None: ...


class Source(Protocol):
    """Rules, spelling or the tagger."""

    def find(self, passages: Sequence[Passage]) -> list[list[Finding]]:
        """One list of findings for each passage. They may overlap."""
        ...
