"""How often the endpoint was called each day, for the caps."""

from datetime import date

from sqlalchemy import Insert, bindparam, case, delete, func, select

from domain.access import fingerprint
from store.database import Tx, built_once, upsert
from store.tables import endpoint_calls as table

_IS_OWN = table.c.learner_id.in_([bindparam("learner"), bindparam("erased")])
_OWN = func.sum(case((_IS_OWN, table.c.calls), else_=0))
_COUNTS = select(_OWN, func.sum(table.c.calls)).where(table.c.day == bindparam("day"))


async def counts(tx: Tx, day: date, learner_id: int) -> tuple[int, int]:
    """The learner's calls, and everyone's."""
    row = (await tx.execute(_COUNTS, {"learner": learner_id, "erased": fingerprint(learner_id), "day": day})).one()
    return row[0] or 0, row[1] or 0


async def add_one(tx: Tx, day: date, learner_id: int) -> None:
    await _add(tx, day, learner_id, 1)


async def disown(tx: Tx, learner_id: int) -> None:
    """Keep an erased learner's calls under their fingerprint, so that /forget resets no cap."""
    removed = await tx.execute(delete(table).where(table.c.learner_id == learner_id).returning(table))
    for row in removed.all():
        await _add(tx, row.day, fingerprint(learner_id), row.calls)


async def prune(tx: Tx, before: date) -> None:
    await tx.execute(delete(table).where(table.c.day < before))


async def _add(tx: Tx, day: date, learner_id: int, calls: int) -> None:
    await tx.execute(_adding(tx), {"day": day, "learner_id": learner_id, "calls": calls})


@built_once
def _adding(tx: Tx) -> Insert:
    first = upsert(tx, table)
    more = {"calls": table.c.calls + first.excluded.calls}
    return first.on_conflict_do_update(index_elements=table.primary_key, set_=more)
