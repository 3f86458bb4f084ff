"""Collects the cards that a reader finds, merging repeats of a word."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields, replace
from datetime import date

from coach.lexicon.capitals import same_word
from coach.transfer import limits
from coach.transfer.format import Setting
from coach.transfer.formats.common.swapping import swapped
from coach.transfer.formats.common.values import BadValue
from domain.bundle import Bundle, Skipped
from domain.cards import Card, Item, Progress
from domain.reviews import Review

_LONGEST_JOINED = 400


class Pile:
    """The cards read so far. A repeated word is one card, with both meanings, both histories and the later progress."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self._cards: dict[str, Card] = {}
        self._twins: dict[str, list[str]] = {}  # the keys of later words that differ only by capitals
        self._reviews: list[Review] = []
        self._skipped: list[Skipped] = []

    def add(
        self,
        item: Item,
        progress: Progress | None = None,
        *,
        created: date | None = None,
        deck: str = "",
        tags: Iterable[str] = (),
        suspended: bool = False,
        reviews: Sequence[Review] = (),
    ) -> None:
        item, progress = swapped(item) if self.setting.is_swapped else item, progress or Progress(None)
        key = self._key(item)
        if key not in self._cards and key != item.english.casefold():
            self._twins.setdefault(item.english.casefold(), []).append(key)
        days = [self.setting.today, progress.last_reviewed or date.max, *(review.day for review in reviews)]
        created = created or min(days)
        card = Card(len(self._cards) + 1, item, progress, created, deck, _unique(tags), suspended)
        self._cards[key] = card = _joined(self._cards[key], card) if key in self._cards else card
        self._reviews += [
            review if review.card_id == card.id else replace(review, card_id=card.id) for review in reviews
        ]
        limits.check_rows(len(self._cards))
        limits.check_rows(len(self._reviews), limits.current().reviews)

    def id_for(self, item: Item) -> int:
        """The id that the item's card has, or will have if it is added next."""
        card = self._cards.get(self._key(swapped(item) if self.setting.is_swapped else item))
        return card.id if card else len(self._cards) + 1

    def _key(self, item: Item) -> str:
        key = item.english.casefold()
        if key not in self._cards:
            return key
        alike = [(one, self._cards[one].item) for one in (key, *self._twins.get(key, ()))]
        return same_word(item, alike) or f"{key}\n{item.english}"

    def skip(self, where: str, why: str) -> None:
        self._skipped.append(Skipped(where, why))
        limits.check_rows(len(self._skipped))

    def leave_out(self, where: str, fault: BadValue) -> None:
        self.skip(where, f"{fault}，没有用这一项，卡片照常导入")

    @contextmanager
    def record(self, where: str) -> Iterator[None]:
        """Wrap the reading of one record, so that a `BadValue` skips it and is reported."""
        try:
            yield
        except BadValue as fault:
            self.skip(where, str(fault))

    def bundle(self) -> Bundle:
        reviews = sorted(dict.fromkeys(self._reviews), key=lambda review: review.created_at)
        return Bundle(cards=list(self._cards.values()), reviews=reviews, skipped=self._skipped)


def _joined(first: Card, second: Card) -> Card:
    lead = max(first, second, key=_standing)
    deck = lead.deck or first.deck or second.deck
    other_decks = [card.deck for card in (first, second) if card.deck != deck]
    return replace(
        lead,
        id=first.id,
        item=_joined_items(first.item, second.item),
        created=min(first.created, second.created),
        deck=deck,
        tags=_unique((*first.tags, *second.tags, *other_decks))[:_LONGEST_JOINED],
    )


def _standing(card: Card) -> tuple[date, int, bool, bool]:
    progress = card.progress
    return progress.last_reviewed or date.min, progress.review_count, not card.suspended, progress.due is not None


def _joined_items(first: Item, second: Item) -> Item:
    filled = {one.name: getattr(first, one.name) or getattr(second, one.name) for one in fields(Item)}
    if first.part_of_speech and second.part_of_speech not in ("", first.part_of_speech):
        filled["part_of_speech"] = ""
    other_example = second.example if first.example not in ("", second.example) else ""
    filled["chinese"] = _extended(first.chinese, second.chinese, "；")
    filled["note"] = _extended(_extended(first.note, second.note, "\n"), other_example, "\n")
    return Item(**filled)


def _extended(text: str, more: str, separator: str) -> str:
    return text if more in text or len(text) > _LONGEST_JOINED else separator.join(filter(None, (text, more)))


def _unique(tags: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, tags)))
