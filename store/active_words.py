"""The lemmas that a learner has produced, each with the number of messages that hold it."""

from collections.abc import Collection, Mapping
from datetime import date

from sqlalchemy import Insert, case, delete, func, select, update

from store.database import Tx, built_once, upsert
from store.tables.progress import active_words

_row = active_words.c


async def add(tx: Tx, learner_id: int, words: Mapping[str, tuple[int, date]]) -> None:
    """`words` gives each lemma's uses and the first day of them."""
    rows = [{"learner_id": learner_id, "lemma": word, "uses": n, "first_day": day} for word, (n, day) in words.items()]
    if rows:
        await tx.execute(_merging(tx), rows)


async def take_back(tx: Tx, learner_id: int, lemmas: Collection[str]) -> None:
    these = (_row.learner_id == learner_id, _row.lemma.in_(lemmas))
    await tx.execute(update(active_words).where(*these).values(uses=_row.uses - 1))
    await tx.execute(delete(active_words).where(*these, _row.uses <= 0))


async def count(tx: Tx, learner_id: int, since: date = date.min) -> int:
    return await tx.scalar(select(func.count()).where(_row.learner_id == learner_id, _row.first_day >= since)) or 0


async def first_used_on(tx: Tx, learner_id: int, day: date) -> list[str]:
    return list(await tx.scalars(select(_row.lemma).where(_row.learner_id == learner_id, _row.first_day == day)))


@built_once
def _merging(tx: Tx) -> Insert:
    statement = upsert(tx, active_words)
    new = statement.excluded
    merged = {
        "uses": _row.uses + new.uses,
        "first_day": case((new.first_day < _row.first_day, new.first_day), else_=_row.first_day),
    }
    return statement.on_conflict_do_update(index_elements=["learner_id", "lemma"], set_=merged)
