"""Builds edits to a parsed text that keep the capital at the start of a sentence."""

from dataclasses import dataclass

from spacy.tokens import Span, Token

Words = Token | Span


@dataclass(frozen=True)
class Edit:
    start: int
    end: int
    fix: str
    reason: str
    natural: str | None = None


def replace(words: Words, fix: str, reason: str, natural: str | None = None) -> Edit:
    """Put `fix` in place of the words, keeping the capital that opens a sentence."""
    span = _span(words)
    if _opens_with_capital(span):
        fix, natural = _capitalised(fix), natural and _capitalised(natural)
    return Edit(span.start_char, span.end_char, fix, reason, natural)


def delete(words: Words, reason: str) -> Edit:
    return replace(words, "", reason)


def insert_before(words: Words, new: str, reason: str) -> Edit:
    span = _span(words)
    return replace(span, f"{new} {mid_sentence(span)}", reason)


def mid_sentence(words: Words) -> str:
    """The words as they read once they no longer open the sentence."""
    span = _span(words)
    if (
        _opens_with_capital(span)
        and span[0].text != "I"
        and span[0].pos_ != "PROPN"
        and span[0].text[1:] == span[0].lower_[1:]
    ):
        return span.text[0].lower() + span.text[1:]
    return span.text


def _span(words: Words) -> Span:
    return words.doc[words.i : words.i + 1] if isinstance(words, Token) else words


def _opens_with_capital(span: Span) -> bool:
    before = span.doc[max(span.start - 1, 0) : span.start].text
    return span.text[:1].isupper() and not before.strip(' \n.!?"')


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
