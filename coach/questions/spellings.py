"""The ways to write a card's English, where it has optional parts or choices."""

import re
from itertools import product

_OPTIONAL = re.compile(r"[(（\[［]([^()（）\[\]［］]*)[)）\]］]")
_LABEL = re.compile(r"【[^【】]*】|<[^<>]*>")
_ENGLISH = re.compile(r"[A-Za-zÀ-ɏ][A-Za-zÀ-ɏ'’. -]*")
_MOST_OPTIONAL_PARTS, _MOST_CHOICES = 4, 3


def spellings(english: str) -> tuple[str, ...]:
    """List the ways to write a card such as "(in)ability to", "flat / apartment" or "depend on/upon", fullest first."""
    pieces = _OPTIONAL.split(_LABEL.sub("", english))
    ways = [_ways(piece, at // 2) if at % 2 else [piece] for at, piece in enumerate(pieces)]
    texts = (" ".join("".join(parts).split()) for parts in product(*ways))
    return tuple(dict.fromkeys(filter(None, (*(choice for text in texts for choice in _choices(text)), english))))


def _ways(bracketed: str, place: int) -> list[str]:
    """Each choice in a pair of brackets, then none. What is not English there is a remark."""
    choices = [choice.strip() for choice in re.split("[/,，]", bracketed)[:_MOST_CHOICES]]
    return [*filter(_ENGLISH.fullmatch, choices if place < _MOST_OPTIONAL_PARTS else ()), ""]


def _choices(text: str) -> list[str]:
    first, *others = (choice.strip() for choice in text.split("/"))
    stem = first.rpartition(" ")[0]
    return [first, *(other if " " in other or " /" in text else f"{stem} {other}".strip() for other in others)]
