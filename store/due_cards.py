"""The queue of a learner's cards. Every query walks the index `cards_by_due`, so a big deck costs no more."""

from collections.abc import Collection
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, Select, bindparam, false, func, select

from domain.cards import Card
from store.cards import in_collection, load
from store.database import Tx
from store.tables import cards

# Built once, because every message runs it.
_FIRST = (
    select(cards)
    .where(cards.c.learner_id == bindparam("learner"), cards.c.suspended == false(), cards.c.due <= bindparam("until"))
    .order_by(cards.c.due, cards.c.ease, cards.c.id)
    .limit(bindparam("limit"))
)


async def first(tx: Tx, learner_id: int, until: date, limit: int, collection: str = "") -> list[Card]:
    """The most overdue first, then the hardest."""
    return await load(tx, _narrowed(collection, ()), {"learner": learner_id, "until": until, "limit": limit})


async def to_review(
    tx: Tx, learner_id: int, today: date, limit: int, collection: str = "", but: Collection[int] = ()
) -> list[Card]:
    """As `first`, with the learner's own cards before those of a set."""
    found: list[Card] = []
    for from_set in (False, True):
        if len(found) < limit:
            query = _narrowed(collection, but).where(cards.c.from_set == from_set)
            found += await load(tx, query, {"learner": learner_id, "until": today, "limit": limit - len(found)})
    return found


async def by_day(tx: Tx, learner_id: int, first: date, last: date) -> dict[date, int]:
    query = select(cards.c.due, func.count()).where(*_active(learner_id, ""), cards.c.due.between(first, last))
    return dict((await tx.execute(query.group_by(cards.c.due))).all())


async def count(tx: Tx, learner_id: int, until: date, collection: str = "", *, unseen_only: bool = False) -> int:
    query = select(func.count()).where(*_active(learner_id, collection), cards.c.due <= until)
    return await tx.scalar(query.where(cards.c.review_count == 0) if unseen_only else query) or 0


async def next_day(tx: Tx, learner_id: int, collection: str = "") -> date | None:
    day: date | None = await tx.scalar(select(func.min(cards.c.due)).where(*_active(learner_id, collection)))
    return day


async def waiting(tx: Tx, learner_id: int, limit: int) -> list[int]:
    query = select(cards.c.id).where(*_active(learner_id, ""), cards.c.due.is_(None))
    return list(await tx.scalars(query.order_by(cards.c.ease, cards.c.id).limit(limit)))


def _narrowed(collection: str, but: Collection[int]) -> Select[*tuple[Any, ...]]:
    query = _FIRST.where(in_collection(collection)) if collection else _FIRST
    return query.where(cards.c.id.not_in(but)) if but else query


def _active(learner_id: int, collection: str) -> list[ColumnElement[bool]]:
    conditions = [cards.c.learner_id == learner_id, cards.c.suspended == false()]
    return [*conditions, in_collection(collection)] if collection else conditions
