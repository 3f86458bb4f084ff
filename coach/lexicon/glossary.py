"""Short model-written entries for words that the bank does not teach and the dictionaries get wrong."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from coach.lexicon.dialects import spellings_of
from coach.lexicon.locate import card_key
from coach.text import data_files
from domain.cards import Item


@cache
def glossary() -> Mapping[str, list[Item]]:
    """Each word's senses by its key, the commonest first."""
    entries: dict[str, list[Item]] = defaultdict(list)
    for english, *senses in data_files.rows(__package__, "data/glossary.txt"):
        for part, _, chinese in (sense.rpartition(" ") for sense in senses):
            entries[card_key(english)].append(Item(english, chinese, part_of_speech=part))
    respelled = {
        other: [replace(item, english=other) for item in items]
        for key, items in entries.items()
        for other in spellings_of(key)[1:]
    }
    return respelled | entries
