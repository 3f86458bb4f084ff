"""Filling in a card that came without a meaning, from the bank and then the dictionary."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from coach.lexicon.capitals import spelled_so
from coach.lexicon.lexicon import Found, Lexicon
from coach.transfer.pipeline.card_plan import completed
from domain.cards import CardCategory, CardType, Item


def with_meaning(item: Item, lexicon: Lexicon, earlier: Found | None = None) -> Item:
    """Look up a missing meaning. The spelling stays, so that the same file finds the same card again. Blocking."""
    found = None if item.chinese else lexicon.item_for(item.english, {} if earlier is None else earlier)
    return _filled(item, found)


class Meanings:
    """`with_meaning` for the items of one file, which are quicker found together. Blocking."""

    def __init__(self, lexicon: Callable[[], Lexicon]) -> None:
        self._lexicon = lexicon
        self._found: dict[str, Item | None] = {}

    def find(self, words: Sequence[str]) -> None:
        if words:
            self._found.update(zip(words, self._lexicon().items_for(words), strict=True))

    def fill(self, item: Item) -> Item:
        if item.chinese or item.english not in self._found:
            return with_meaning(item, self._lexicon())
        return _filled(item, self._found[item.english])


def _filled(item: Item, found: Item | None) -> Item:
    if (own := spelled_so(item.english)) and not item.chinese and (not found or found.english != item.english):
        return completed(item, own)
    if found is None:
        return item
    is_inflected = found.english.lower() != item.english.lower()  # "went" does not sound like "go"
    return replace(
        completed(item, found),
        pronunciation=item.pronunciation or ("" if is_inflected else found.pronunciation),
        type=found.type if item.type is CardType.WORD else item.type,
        category=found.category if item.category is CardCategory.DAILY else item.category,
    )
