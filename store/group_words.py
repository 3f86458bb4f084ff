"""A group's word list."""

from collections.abc import Collection, Mapping

from sqlalchemy import delete, func, insert, select

from domain.cards import Card, Item
from store import cards, tables
from store.codec import decode, to_json
from store.database import Tx, upsert
from store.tables.groups import group_words

_row = group_words.c


async def add(tx: Tx, group_id: int, by_key: Mapping[str, Item]) -> list[int]:
    if not by_key:
        return []
    rows = [{"group_id": group_id, "key": key, "item": to_json(item)} for key, item in by_key.items()]
    return sorted(await tx.scalars(insert(group_words).returning(_row.id), rows))


async def keys(tx: Tx, group_id: int) -> list[str]:
    """In the order of adding, here and below."""
    return list(await tx.scalars(select(_row.key).where(_row.group_id == group_id).order_by(_row.id)))


async def with_keys(tx: Tx, group_id: int, wanted: Collection[str]) -> dict[str, Item]:
    query = select(_row.key, _row.item).where(_row.group_id == group_id, _row.key.in_(wanted)).order_by(_row.id)
    return {key: decode(Item, item) for key, item in await tx.execute(query)}


async def count(tx: Tx, group_id: int) -> int:
    return await tx.scalar(select(func.count()).where(_row.group_id == group_id)) or 0


async def last_id(tx: Tx, group_id: int) -> int:
    return await tx.scalar(select(func.max(_row.id)).where(_row.group_id == group_id)) or 0


async def remove_keys(tx: Tx, group_id: int, unwanted: Collection[str]) -> int:
    return (await tx.execute(delete(group_words).where(_row.group_id == group_id, _row.key.in_(unwanted)))).rowcount


async def remove_between(tx: Tx, group_id: int, first: int, last: int) -> int:
    statement = delete(group_words).where(_row.group_id == group_id, _row.id.between(first, last))
    return (await tx.execute(statement)).rowcount


async def lacked_by(tx: Tx, group_id: int, learner_id: int) -> list[str]:
    """The keys that the learner has no card for."""
    owned = select(tables.cards.c.id).where(tables.cards.c.learner_id == learner_id, tables.cards.c.key == _row.key)
    return list(await tx.scalars(select(_row.key).where(_row.group_id == group_id, ~owned.exists()).order_by(_row.id)))


async def copy_to(tx: Tx, learner_id: int, by_key: Mapping[str, Card]) -> None:
    if by_key:
        rows = [cards.row_of(learner_id, key, card) for key, card in by_key.items()]
        await tx.execute(upsert(tx, tables.cards).on_conflict_do_nothing(), rows)
