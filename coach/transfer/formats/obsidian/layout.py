"""Chooses the folder and file name of each note in a vault."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

from domain.cards import CardType, Item

ROOT = TAG = "english-learning"
FOLDERS = {CardType.WORD: "words", CardType.SENTENCE: "sentences", CardType.USAGE: "usage"}
WAITING = "waiting"  # our own key: the card has no date yet, and its `next_review` is only a forecast

_LONGEST_NAME = 50
_UNSAFE = re.compile(r'[/\\:*?"<>|#^\[\]\x00-\x1f\x7f-\x9f]|\.{2,}')  # for a file system, or for a link in Obsidian
_WINDOWS_DEVICE = re.compile(r"^(con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[\d¹²³])(?= *(?:\.|$))", re.IGNORECASE)


def note_paths(items: Iterable[Item]) -> Iterator[str]:
    """Yield each item's note path, under `ROOT` and without `.md`. No two clash on a disk that ignores case."""
    taken, clashes = set(), Counter[str]()
    for item in items:
        name = _UNSAFE.sub("-", unicodedata.normalize("NFC", " ".join(item.english.split())))[:_LONGEST_NAME]
        name = _WINDOWS_DEVICE.sub(r"\1-", name.strip(". ")) or "-"
        path = first = f"{FOLDERS[item.type]}/{name}"
        while _folded(path) in taken:
            clashes[_folded(first)] += 1
            path = f"{first} {clashes[_folded(first)] + 1}"
        taken.add(_folded(path))
        yield path


def _folded(path: str) -> str:
    return unicodedata.normalize("NFD", path.upper().casefold())
