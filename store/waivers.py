"""Edits that a learner has disputed, and that never block them again."""

from collections.abc import Iterable

from sqlalchemy import bindparam, select

from store.database import Tx, upsert
from store.tables import waivers

_THEIRS = select(waivers.c.edit_key).where(waivers.c.learner_id == bindparam("learner"))


async def add(tx: Tx, learner_id: int, edit_keys: Iterable[str]) -> None:
    for key in edit_keys:
        await tx.execute(upsert(tx, waivers).values(learner_id=learner_id, edit_key=key).on_conflict_do_nothing())


async def of(tx: Tx, learner_id: int) -> frozenset[str]:
    return frozenset(await tx.scalars(_THEIRS, {"learner": learner_id}))
