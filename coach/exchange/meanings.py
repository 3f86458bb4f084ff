"""Filling in a card that came without a meaning, from the bank and then the dictionary."""

from dataclasses import replace

from coach.exchange.card_plan import completed
from coach.lexicon.lexicon import Lexicon
from domain.cards import CardCategory, CardType, Item


def with_meaning(item: Item, lexicon: Lexicon) -> Item:
    """Blocking. The learner's own spelling stays, so that the same file finds the same card again."""
    entry = None if item.chinese else lexicon.look_up(item.english)
    if entry is None:
        return item
    found = entry.item
    if found.english.lower() != item.english.lower():  # "went" does not sound like "go"
        found = replace(found, pronunciation="")
    return replace(
        completed(item, found),
        type=found.type if item.type is CardType.WORD else item.type,
        category=found.category if item.category is CardCategory.DAILY else item.category,
    )
