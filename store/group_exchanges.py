"""What the chat model remembers of a group. It is a table apart, so nothing private can be read by mistake."""

from datetime import datetime

from sqlalchemy import delete, insert, select

from domain.conversation import Exchange
from store.database import Tx
from store.tables.groups import group_exchanges

_row = group_exchanges.c


async def add(tx: Tx, group_id: int, thread_id: int, learner_id: int, exchange: Exchange, now: datetime) -> None:
    place = {"group_id": group_id, "thread_id": thread_id, "learner_id": learner_id, "created_at": now}
    await tx.execute(insert(group_exchanges).values(**place, said=exchange.said, reply=exchange.reply))


async def since(tx: Tx, group_id: int, thread_id: int, moment: datetime) -> dict[int, Exchange]:
    """By id, oldest first."""
    query = select(group_exchanges).where(_row.group_id == group_id, _row.thread_id == thread_id)
    rows = await tx.execute(query.where(_row.created_at >= moment).order_by(_row.id))
    return {row.id: Exchange(row.said, row.reply) for row in rows}


async def of_learner(tx: Tx, group_id: int, learner_id: int) -> list[Exchange]:
    query = select(group_exchanges).where(_row.group_id == group_id, _row.learner_id == learner_id)
    return [Exchange(row.said, row.reply) for row in await tx.execute(query.order_by(_row.id))]


async def remove_before(tx: Tx, group_id: int, thread_id: int, first_kept: int) -> None:
    await tx.execute(
        delete(group_exchanges).where(_row.group_id == group_id, _row.thread_id == thread_id, _row.id < first_kept)
    )


async def prune(tx: Tx, before: datetime) -> None:
    await tx.execute(delete(group_exchanges).where(_row.created_at < before))
