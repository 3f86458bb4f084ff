"""Cuts texts into windows, and runs the encoder on the words of each."""

from collections.abc import Sequence
from dataclasses import dataclass

from coach.engines.encoder import Array, TagModel
from coach.patterns.naming.words import Word, end_of_turn, split_words, windows
from coach.text.plain import plain


@dataclass(frozen=True, eq=False)
class Window:
    words: Sequence[Word]
    odds: Array  # for each word, the log-odds that it is wrong
    features: Array  # for each word, what its tag is read from


def read(model: TagModel, texts: Sequence[str], befores: Sequence[str]) -> list[list[Window]]:
    """Each text's windows of English. The first is read after the end of the turn before."""
    parts = [
        (owner, words, () if place else _pieces(end_of_turn(plain(before))))
        for owner, (text, before) in enumerate(zip(texts, befores, strict=True))
        for place, words in enumerate(windows(split_words(plain(text))))
        if any(word.text.isascii() and word.text.isalpha() for word in words)
    ]
    found: list[list[Window]] = [[] for _ in texts]
    predictions = model.predict([(_pieces(words), before) for _, words, before in parts])
    for (owner, words, _), prediction in zip(parts, predictions, strict=True):
        found[owner].append(Window(words, prediction.odds, prediction.features))
    return found


def _pieces(words: Sequence[Word]) -> tuple[str, ...]:
    return tuple(word.piece for word in words)
