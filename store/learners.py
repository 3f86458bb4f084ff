from dataclasses import asdict
from typing import Any

from sqlalchemy import bindparam, select, update

from domain.learner import Learner
from store.codec import decode
from store.database import Tx, built_once, upsert
from store.tables import learners

# Built once, because several are run for every message and building one costs more than running it.
_BY_ID = select(learners).where(learners.c.id == bindparam("learner"))
_CHANGE = update(learners).where(learners.c.id == bindparam("learner")).returning(learners)
_add_if_new = built_once(lambda tx: upsert(tx, learners).on_conflict_do_nothing())


async def find(tx: Tx, learner_id: int) -> Learner | None:
    row = (await tx.execute(_BY_ID, {"learner": learner_id})).first()
    return decode(Learner, row._asdict()) if row else None


async def get(tx: Tx, learner_id: int) -> Learner:
    learner = await find(tx, learner_id)
    if learner is None:
        raise LookupError(learner_id)
    return learner


async def add_if_new(tx: Tx, learner: Learner) -> None:
    await tx.execute(_add_if_new(tx), asdict(learner))


async def change(tx: Tx, learner_id: int, **fields: Any) -> Learner:
    """Only the named fields, so that a reply finishing late undoes no setting."""
    return decode(Learner, (await tx.execute(_CHANGE, {"learner": learner_id, **fields})).one()._asdict())


async def ids(tx: Tx, limit: int | None) -> list[int]:
    return list(await tx.scalars(select(learners.c.id).order_by(learners.c.created_at).limit(limit)))
