from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import delete, func, insert, select

from domain.conversation import Exchange
from store.database import Tx
from store.tables import exchanges


async def add(tx: Tx, learner_id: int, exchange: Exchange, now: datetime) -> int:
    row = insert(exchanges).values(learner_id=learner_id, created_at=now, said=exchange.said, reply=exchange.reply)
    exchange_id: int = (await tx.execute(row.returning(exchanges.c.id))).scalar_one()
    return exchange_id


async def add_all(tx: Tx, learner_id: int, earlier: Sequence[Exchange], at: datetime) -> None:
    await tx.execute(insert(exchanges), [vars(one) | {"learner_id": learner_id, "created_at": at} for one in earlier])


async def since(tx: Tx, learner_id: int, first_id: int) -> dict[int, Exchange]:
    """By id, oldest first."""
    query = select(exchanges).where(exchanges.c.learner_id == learner_id, exchanges.c.id >= first_id)
    return {row.id: Exchange(row.said, row.reply) for row in await tx.execute(query.order_by(exchanges.c.id))}


async def last(tx: Tx, learner_id: int) -> tuple[Exchange, datetime] | None:
    query = select(exchanges).where(exchanges.c.learner_id == learner_id).order_by(exchanges.c.id.desc())
    row = (await tx.execute(query.limit(1))).first()
    return (Exchange(row.said, row.reply), row.created_at) if row else None


async def recent_replies(tx: Tx, learner_id: int, limit: int, since: datetime) -> list[str]:
    """Newest first."""
    query = select(exchanges.c.reply, exchanges.c.created_at).where(exchanges.c.learner_id == learner_id)
    return [reply for reply, at in await tx.execute(query.order_by(exchanges.c.id.desc()).limit(limit)) if at > since]


async def remove_latest(tx: Tx, learner_id: int, said: str) -> None:
    """The latest exchange that began with these words."""
    latest = select(func.max(exchanges.c.id)).where(exchanges.c.learner_id == learner_id, exchanges.c.said == said)
    await tx.execute(delete(exchanges).where(exchanges.c.id == latest.scalar_subquery()))
