"""Repairing the cards that an earlier release garbled. Each keeps its reviews and its schedule."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from coach.lexicon.capitals import CardKeys
from coach.transfer.formats.common.plain_english import is_comment
from coach.transfer.pipeline.card_plan import joined
from coach.transfer.pipeline.cleaning import mended
from coach.turn import Turn
from domain.cards import Card, Item
from store import bulk, card_repair, cards
from store.database import Tx

_SAMPLES = 4


@dataclass(frozen=True)
class Repairs:
    """What a repair would do, or has done."""

    mended: int
    merged: int  # of those, the ones that turn out to be a card that is there already
    removed: int  # comments that were taken for cards
    samples: tuple[tuple[str, Item], ...]  # the English as it was, and the card as it becomes

    @property
    def count(self) -> int:
        return self.mended + self.removed


@dataclass
class _Plan:
    kept: dict[str, Card] = field(default_factory=dict)  # by new key, as they become
    merged: dict[int, int] = field(default_factory=dict)  # a card's id, and that of the one that it joins
    removed: list[int] = field(default_factory=list)
    changes: list[tuple[str, Item]] = field(default_factory=list)

    def told(self) -> Repairs:
        return Repairs(len(self.changes), len(self.merged), len(self.removed), tuple(self.changes[:_SAMPLES]))


async def is_needed(turn: Turn) -> bool:
    """Whether any card needs repair. No card is loaded whole, so it is cheap to ask whenever cards are listed."""
    async with turn.read() as tx:
        items = await card_repair.sides(tx, turn.learner_id)
    return await asyncio.to_thread(any, (is_comment(item.english) or mended(item) for item in items))


async def preview(turn: Turn) -> Repairs:
    async with turn.read() as tx:
        return (await _plan_for(tx, turn.learner_id)).told()


async def repair(turn: Turn) -> Repairs:
    async def write(tx: Tx) -> Repairs:
        await bulk.lock_learner(tx, turn.learner_id)
        plan = await _plan_for(tx, turn.learner_id)
        for card_id, into in plan.merged.items():
            await card_repair.move_reviews(tx, turn.learner_id, card_id, into)
        for card_id in (*plan.merged, *plan.removed):
            await cards.remove(tx, card_id)
        gainers = set(plan.merged.values())
        for key, card in plan.kept.items():
            await cards.set_item(tx, card.id, key, card.item)
            if card.id in gainers:
                await cards.set_deck(tx, card.id, card.deck)
                await cards.set_tags(tx, card.id, card.tags)
                await cards.set_suspended(tx, card.id, card.suspended)
                await cards.set_progresses(tx, [card])
        return plan.told()

    return await turn.once("repair", Repairs, write)


async def _plan_for(tx: Tx, learner_id: int) -> _Plan:
    keys = {card_id: key for key, card_id in (await cards.ids_by_key(tx, learner_id)).items()}
    stored = {keys[card.id]: card for card in await cards.everything(tx, learner_id) if card.id in keys}
    return await asyncio.to_thread(_plan, stored)


def _plan(stored: Mapping[str, Card]) -> _Plan:
    plan = _Plan(removed=[card.id for card in stored.values() if is_comment(card.item.english)])
    items = {key: item for key, card in stored.items() if (item := mended(card.item))}
    keys = CardKeys({key: card.item for key, card in stored.items() if key not in items})
    for old_key, item in items.items():
        card, key = replace(stored[old_key], item=item), keys.key_of(item)
        if other := plan.kept.get(key) or (stored.get(key) if key not in items else None):
            plan.merged[card.id] = other.id
            card = joined(other, card)
        plan.kept[key] = card
        plan.changes.append((stored[old_key].item.english, card.item))
    return plan
