"""Filling in a card that came without a meaning, from the bank and then the dictionary."""

from dataclasses import replace

from coach.exchange.card_plan import completed
from coach.lexicon.lexicon import Found, Lexicon
from domain.cards import CardCategory, CardType, Item


def with_meaning(item: Item, lexicon: Lexicon, earlier: Found | None = None) -> Item:
    """Blocking. The learner's own spelling stays, so that the same file finds the same card again."""
    found = None if item.chinese else lexicon.item_for(item.english, {} if earlier is None else earlier)
    if found is None:
        return item
    is_inflected = found.english.lower() != item.english.lower()  # "went" does not sound like "go"
    return replace(
        completed(item, found),
        pronunciation=item.pronunciation or ("" if is_inflected else found.pronunciation),
        type=found.type if item.type is CardType.WORD else item.type,
        category=found.category if item.category is CardCategory.DAILY else item.category,
    )
