"""What a button stands for, when that is too long for the button itself."""

from datetime import datetime
from typing import Any, TypeVar

from sqlalchemy import delete, insert, select, update

from store.codec import decode, to_json
from store.database import Tx
from store.tables import offers

T = TypeVar("T")


async def add(tx: Tx, learner_id: int, value: Any, now: datetime) -> int:
    content = {type(value).__name__: to_json(value)}
    statement = insert(offers).values(learner_id=learner_id, created_at=now, content=content)
    offer_id: int = (await tx.execute(statement.returning(offers.c.id))).scalar_one()
    return offer_id


async def find(tx: Tx, learner_id: int, offer_id: int, kind: type[T]) -> T | None:
    query = select(offers.c.content).where(offers.c.id == offer_id, offers.c.learner_id == learner_id)
    content = await tx.scalar(query) or {}
    return decode(kind, content[kind.__name__]) if kind.__name__ in content else None


async def since(tx: Tx, learner_id: int, moment: datetime, kind: type[T]) -> list[T]:
    query = select(offers.c.content).where(offers.c.learner_id == learner_id, offers.c.created_at >= moment)
    return [decode(kind, content[kind.__name__]) for content in await tx.scalars(query) if kind.__name__ in content]


async def remove(tx: Tx, offer_id: int) -> None:
    await tx.execute(delete(offers).where(offers.c.id == offer_id))


async def prune(tx: Tx, before: datetime) -> None:
    await tx.execute(delete(offers).where(offers.c.created_at < before))


async def replace(tx: Tx, offer_id: int, value: Any) -> None:
    await tx.execute(
        update(offers).where(offers.c.id == offer_id).values(content={type(value).__name__: to_json(value)})
    )
