"""Swaps a card's front and back, for a file whose two sides are both English."""

from coach.transfer.formats.common.entry_text import type_of
from coach.transfer.formats.common.plain_english import is_plain
from domain.cards import Item


def swapped(item: Item) -> Item:
    """Make the other English side the card's English. A card with no other English side stays as it is."""
    first, _, more = item.note.partition("\n")
    other = first.rpartition("：")[2]  # after its column's name
    if other and not other.startswith("(") and is_plain(other):
        note, example = "\n".join(filter(None, (item.english, more))), item.example
    elif item.example and not item.chinese:
        other, note, example = item.example, "\n".join(filter(None, (item.english, item.note))), ""
    else:
        return item
    return Item(other, item.chinese, type_of(other), item.category, item.level, example=example, note=note)
