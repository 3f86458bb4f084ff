"""Words that only capitals tell apart, such as China and china, and the key of each among a learner's cards.

A card's key is `card_key` of its English. When a different word has taken that, the spelling is added to it.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import islice

from coach.lexicon.locate import card_key, tidy
from coach.text import data_files
from coach.text.language import CHINESE
from domain.cards import Item

_BEFORE_SPELLING = "\x1f"
_MOST_WORDS, _MOST_ALIKE, _LONGEST_ACRONYM = 3, 4, 4
_MEANS_A_NAME = re.compile(r"[名姓氏国州市城星座月节教人语河山洋海岛帝经司尔斯克特](?![\u3400-\u9fff])")


def spelled_so(english: str) -> Item | None:
    """The sense that belongs to these very capitals, if the word has one."""
    return _by_spelling().get(english)


def are_different_words(one: Item, other: Item) -> bool:
    """Of two items with one `card_key`. "Ephemeral" is "ephemeral", but a name or an acronym is a word of its own."""
    first, second = tidy(one.english), tidy(other.english)
    if first == second or first.lower() != second.lower() or first.count(" ") >= _MOST_WORDS:
        return False
    if any(not spelling.islower() and spelled_so(spelling) for spelling in (first, second)):
        return not one.chinese or one.chinese != other.chinese
    is_acronym = any(spelling.isupper() and len(spelling) <= _LONGEST_ACRONYM for spelling in (first, second))
    if not is_acronym and not _MEANS_A_NAME.search((other if first.islower() else one).chinese):
        return False
    signs = [set("".join(CHINESE.findall(item.chinese))) - set("的地") for item in (one, other)]
    return all(signs) and signs[0].isdisjoint(signs[1])


def keys_for(english: str) -> tuple[str, ...]:
    """The keys under which a card with this English may be stored."""
    key = card_key(english)
    return key, f"{key}{_BEFORE_SPELLING}{tidy(english)}"


class CardKeys:
    """Gives each item the key of the card that is the same word, or else a key that is free."""

    def __init__(self, stored: Mapping[str, Item]) -> None:
        self._taken = set(stored)
        self._alike: defaultdict[str, list[tuple[str, Item]]] = defaultdict(list)
        for key, item in stored.items():
            self._alike[card_key(item.english)].append((key, item))

    def key_of(self, item: Item) -> str:
        key = card_key(item.english)
        alike = self._alike[key]
        if alike and (same := same_word(item, alike)):
            return same
        own = key if key not in self._taken else keys_for(item.english)[1]
        self._taken.add(own)
        alike.append((own, item))
        return own


def same_word(item: Item, alike: Iterable[tuple[str, Item]]) -> str | None:
    """Among items with its `card_key`, the key of the one that it is. The same spelling goes first."""
    nearest = sorted(islice(alike, _MOST_ALIKE + 1), key=lambda one: one[1].english != item.english)
    same = (key for key, other in nearest if len(nearest) > _MOST_ALIKE or not are_different_words(item, other))
    return next(same, None)


@cache
def _by_spelling() -> dict[str, Item]:
    rows = data_files.rows(__package__, "data/capitals.txt")
    return {english: Item(english, chinese, part_of_speech=_part(rest)) for english, chinese, *rest in rows}


def _part(named: list[str]) -> str:
    return "n" if not named else "" if named == ["pron"] else named[0]
