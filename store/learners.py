from dataclasses import asdict
from typing import Any

from sqlalchemy import select, update

from domain.learner import Learner
from store.codec import decode
from store.database import Tx, upsert
from store.tables import learners


async def find(tx: Tx, learner_id: int) -> Learner | None:
    row = (await tx.execute(select(learners).where(learners.c.id == learner_id))).first()
    return decode(Learner, row._asdict()) if row else None


async def get(tx: Tx, learner_id: int) -> Learner:
    learner = await find(tx, learner_id)
    if learner is None:
        raise LookupError(learner_id)
    return learner


async def add_if_new(tx: Tx, learner: Learner) -> None:
    await tx.execute(upsert(tx, learners).values(asdict(learner)).on_conflict_do_nothing())


async def change(tx: Tx, learner_id: int, **fields: Any) -> Learner:
    """Only the named fields, so that a reply finishing late undoes no setting."""
    statement = update(learners).where(learners.c.id == learner_id).values(fields).returning(learners)
    return decode(Learner, (await tx.execute(statement)).one()._asdict())


async def ids(tx: Tx, limit: int) -> list[int]:
    return list(await tx.scalars(select(learners.c.id).order_by(learners.c.created_at).limit(limit)))
