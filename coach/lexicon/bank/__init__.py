"""The word bank: model-written items in themed sets, one file for each level and topic."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from itertools import product

from coach.lexicon.bank.reader import ThemedSet, read_sets
from coach.lexicon.bank.themes import ThemeIndex
from coach.lexicon.dialects import spellings_of
from coach.lexicon.locate import card_key
from coach.lexicon.spelling_data import zipf_frequencies
from coach.text import data_files
from domain.cards import Item
from domain.levels import Cefr

__all__ = ["Bank", "ThemedSet", "load_bank"]

_LONGEST_ITEM = 10
# A word this frequent is met before that level: the item teaches one of its later senses.
_TOO_COMMON_ZIPF = {Cefr.B1: 5.2, Cefr.B2: 4.8, Cefr.C1: 4.3, Cefr.C2: 4.0}


class Bank:
    def __init__(self, sets: Sequence[ThemedSet]) -> None:
        self.sets = tuple(sets)
        self.items = tuple(item for themed in sets for item in themed.items)
        self._by_key = {card_key(item.english): item for item in self.items}

    def find(self, english: str) -> Item | None:
        """The item with that dictionary form, in either dialect's spelling."""
        key = card_key(english)
        if key.isalpha():
            return self._by_key.get(key) or self._by_key.get(spellings_of(key)[-1])
        words = re.split("([ -])", key)
        if len(words) > 2 * _LONGEST_ITEM:
            return None
        keys = ("".join(spelled) for spelled in product(*map(spellings_of, words)))
        return next((self._by_key[key] for key in keys if key in self._by_key), None)

    def levels(self) -> Mapping[str, Cefr]:
        """The level of each single word, but for common words that are taught in a later sense."""
        levels: dict[str, list[Cefr]] = defaultdict(list)
        for item in self.items:
            if item.level and item.english.isalpha() and not self.is_later_sense(item):
                for spelling in spellings_of(item.english.lower()):
                    levels[spelling].append(item.level)
        return {word: min(found) for word, found in levels.items()}

    def is_later_sense(self, item: Item) -> bool:
        least = _TOO_COMMON_ZIPF.get(item.level) if item.level else None
        return least is not None and zipf_frequencies().get(item.english.lower(), 0) >= least

    def sets_about(self, theme: str) -> list[ThemedSet]:
        """The sets that really are on a theme or topic, named in Chinese or English."""
        return self._themes.about(theme)

    def nearest_sets(self, theme: str, count: int) -> list[ThemedSet]:
        return self._themes.nearest(theme, count)

    @cached_property
    def _themes(self) -> ThemeIndex:
        return ThemeIndex(self.sets)


@cache
def load_bank() -> Bank:
    """Every set, easiest first."""
    sets: list[ThemedSet] = []
    for level in Cefr.A2, Cefr.B1, Cefr.B2, Cefr.C1, Cefr.C2:
        for file in data_files.files_at(__name__, level.lower()):
            sets += read_sets(file.read_text("utf-8"), level, file.name.removesuffix(".txt"))
    return Bank(sets)
