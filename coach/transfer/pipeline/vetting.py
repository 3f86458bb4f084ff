"""Fixes or drops the values in a bundle that SQLite or PostgreSQL would refuse, so that storing it cannot fail."""

import re
from dataclasses import is_dataclass, replace
from typing import Any

from domain.bundle import Bundle, Skipped
from domain.cards import Card

_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
# PostgreSQL indexes 2,700 bytes at most.
LONGEST_ENGLISH, LONGEST_LABEL, LONGEST_CARD = 800, 200, 50_000
_YEARS = range(1970, 9000)
_SHOWN = 30


def vetted(bundle: Bundle) -> Bundle:
    cards, refused = [], set()
    for card in bundle.cards:
        text = _text_of(card)
        if (mended := _mended(card, text)) is not card:
            card, text = mended, _text_of(mended)
        if why := _fault(card, text):
            bundle.skipped.append(Skipped(f"卡片「{card.item.english[:_SHOWN]}」", why))
            refused.add(card.id)
        else:
            cards.append(card)
    reviews = [
        _storable(review) if review.answer or review.pattern or not review.format.isalpha() else review
        for review in bundle.reviews
        if review.card_id not in refused and review.created_at.year in _YEARS
    ]
    rest: Bundle = _storable(replace(bundle, cards=[], reviews=[]))
    return replace(rest, cards=cards, reviews=sorted(reviews, key=lambda review: review.created_at))


def _text_of(card: Card) -> str:
    parts = (*vars(card.item).values(), card.deck, card.tags)
    return "".join([part if isinstance(part, str) else "".join(part) for part in parts if part])


def _mended(card: Card, text: str) -> Card:
    card = _storable(card) if _UNSTORABLE.search(text) else card
    tags = tuple(dict.fromkeys(tag[:LONGEST_LABEL] for tag in card.tags if tag))
    is_tidy = tags == card.tags and len(card.deck) <= LONGEST_LABEL
    return card if is_tidy else replace(card, tags=tags, deck=card.deck[:LONGEST_LABEL])


def _fault(card: Card, text: str) -> str:
    if not card.item.english.strip():
        return "没有英文"
    if len(card.item.english) > LONGEST_ENGLISH:
        return f"英文超过了 {LONGEST_ENGLISH} 个字符"
    if len(text) > LONGEST_CARD:
        return f"内容超过了 {LONGEST_CARD:,} 个字符"
    days = (card.created, card.progress.due, card.progress.last_reviewed)
    return "日期不对" if any(day and day.year not in _YEARS for day in days) else ""


def _storable(value: Any) -> Any:
    """Without NUL, half an emoji or NaN."""
    if type(value) is str:
        return _UNSTORABLE.sub("", value)
    if isinstance(value, list | tuple):
        return type(value)(map(_storable, value))
    if isinstance(value, dict):
        return {_storable(key): _storable(inner) for key, inner in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        return type(value)(**{name: _storable(inner) for name, inner in vars(value).items()})
    return None if isinstance(value, float) and value - value != 0 else value
