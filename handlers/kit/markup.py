"""Telegram's HTML: escaping text into it, and cutting it to fit a message."""

import html
import re
from collections.abc import Iterator

LONGEST_MESSAGE = 4000  # Telegram allows 4,096 characters
_MOST_ENTITIES = 95  # and drops formatting after the hundredth entity
_PIECE = re.compile(r"<[^<>]+>|&#?\w+;|.", re.DOTALL)


def escape(text: str) -> str:
    return html.escape(text, quote=False)


def bold(text: str) -> str:
    return f"<b>{escape(text)}</b>"


def italic(text: str) -> str:
    return f"<i>{escape(text)}</i>"


def spoiler(text: str) -> str:
    return f"<tg-spoiler>{escape(text)}</tg-spoiler>"


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def lines(*parts: str | None) -> str:
    """Join the parts as lines, leaving out None. An empty string is a blank line."""
    return "\n".join(part for part in parts if part is not None)


def split_message(markup: str) -> Iterator[str]:
    """Split HTML into parts that each fit a message, at a line's end or a space if possible, with tags balanced."""
    pieces = _PIECE.findall(markup)
    while pieces:
        cut = _cut_point(pieces)
        unclosed: list[str] = []
        for piece in pieces[:cut]:
            if piece.startswith("</"):
                unclosed.pop()
            elif piece.startswith("<"):
                unclosed.append(piece)
        closing = (f"</{re.split(r'[ >]', tag[1:])[0]}>" for tag in reversed(unclosed))
        if any(not piece.startswith("<") and piece.strip() for piece in pieces[:cut]):
            yield "".join([*pieces[:cut], *closing])
        pieces = unclosed + pieces[cut:]


def _cut_point(pieces: list[str]) -> int:
    length = entities = 0
    for index, piece in enumerate(pieces):
        if not piece.startswith("<"):
            length += 1
        elif not piece.startswith("</"):
            entities += 1
        if length > LONGEST_MESSAGE or entities > _MOST_ENTITIES:
            nearby = range(index, index // 2, -1)
            return next((at for gap in "\n " for at in nearby if pieces[at - 1] == gap), index)
    return len(pieces)
