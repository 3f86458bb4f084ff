from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import bindparam, delete, func, insert, select

from domain.conversation import Exchange
from store.database import Tx
from store.tables import exchanges

_ADD = insert(exchanges).returning(exchanges.c.id)
_THEIRS = select(exchanges).where(exchanges.c.learner_id == bindparam("learner"))
_SINCE = _THEIRS.where(exchanges.c.id >= bindparam("first")).order_by(exchanges.c.id)
_NEWEST = _THEIRS.order_by(exchanges.c.id.desc()).limit(bindparam("limit"))
_NEWEST_SINCE = _NEWEST.where(exchanges.c.id >= bindparam("first"))


async def add(tx: Tx, learner_id: int, exchange: Exchange, now: datetime) -> int:
    row = {"learner_id": learner_id, "created_at": now, "said": exchange.said, "reply": exchange.reply}
    exchange_id: int = (await tx.execute(_ADD, row)).scalar_one()
    return exchange_id


async def add_all(tx: Tx, learner_id: int, earlier: Sequence[Exchange], at: datetime) -> None:
    await tx.execute(insert(exchanges), [vars(one) | {"learner_id": learner_id, "created_at": at} for one in earlier])


async def since(tx: Tx, learner_id: int, first_id: int) -> dict[int, Exchange]:
    """By id, oldest first."""
    rows = await tx.execute(_SINCE, {"learner": learner_id, "first": first_id})
    return {row.id: Exchange(row.said, row.reply) for row in rows}


async def latest(tx: Tx, learner_id: int, first_id: int, limit: int) -> list[tuple[Exchange, datetime]]:
    """The newest from `first_id` on, oldest first."""
    rows = await tx.execute(_NEWEST_SINCE, {"learner": learner_id, "first": first_id, "limit": limit})
    return [(Exchange(row.said, row.reply), row.created_at) for row in rows][::-1]


async def last_id(tx: Tx, learner_id: int) -> int:
    row = (await tx.execute(_NEWEST, {"learner": learner_id, "limit": 1})).first()
    return row.id if row else 0


async def last(tx: Tx, learner_id: int) -> tuple[Exchange, datetime] | None:
    row = (await tx.execute(_NEWEST, {"learner": learner_id, "limit": 1})).first()
    return (Exchange(row.said, row.reply), row.created_at) if row else None


async def recent_replies(tx: Tx, learner_id: int, limit: int, since: datetime) -> list[str]:
    """Newest first."""
    rows = await tx.execute(_NEWEST, {"learner": learner_id, "limit": limit})
    return [row.reply for row in rows if row.created_at > since]


async def remove_latest(tx: Tx, learner_id: int, said: str) -> None:
    """The latest exchange that began with these words."""
    latest = select(func.max(exchanges.c.id)).where(exchanges.c.learner_id == learner_id, exchanges.c.said == said)
    await tx.execute(delete(exchanges).where(exchanges.c.id == latest.scalar_subquery()))
