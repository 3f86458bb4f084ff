"""The mistake bank's rows, one for each learner and pattern."""

from dataclasses import asdict
from datetime import date
from typing import Any

from sqlalchemy import Select, and_, bindparam, delete, func, select

from domain.mistakes import ONLY_SPOKEN, Mistake
from store.codec import decode
from store.database import Tx, upsert
from store.tables.progress import mistakes

_row = mistakes.c
_is_typed = and_(*(~_row.pattern.startswith(prefix) for prefix in ONLY_SPOKEN))
_COMMONEST_FIRST = _row.occurrences.desc(), _row.due.nulls_last(), _row.pattern
_THEIRS = select(mistakes).where(_row.learner_id == bindparam("learner")).order_by(*_COMMONEST_FIRST)
_ACTIVE = _THEIRS.where(_row.due.is_not(None))


async def save(tx: Tx, learner_id: int, mistake: Mistake) -> None:
    fields = asdict(mistake)
    statement = upsert(tx, mistakes).values(learner_id=learner_id, **fields)
    await tx.execute(statement.on_conflict_do_update(index_elements=["learner_id", "pattern"], set_=fields))


async def remove(tx: Tx, learner_id: int, pattern: str) -> None:
    await tx.execute(delete(mistakes).where(_row.learner_id == learner_id, _row.pattern == pattern))


async def find(tx: Tx, learner_id: int, pattern: str) -> Mistake | None:
    return next(iter(await _load(tx, learner_id, _THEIRS.where(_row.pattern == pattern))), None)


async def everything(tx: Tx, learner_id: int) -> list[Mistake]:
    """The commonest first, here and below."""
    return await _load(tx, learner_id, _THEIRS)


async def active(tx: Tx, learner_id: int, limit: int | None = None) -> list[Mistake]:
    return await _load(tx, learner_id, _ACTIVE if limit is None else _ACTIVE.limit(limit))


async def due(tx: Tx, learner_id: int, today: date, limit: int | None) -> list[Mistake]:
    return await _load(tx, learner_id, _THEIRS.where(_row.due <= today, _is_typed).limit(limit))


async def count_due(tx: Tx, learner_id: int, today: date) -> int:
    return await tx.scalar(select(func.count()).where(_row.learner_id == learner_id, _row.due <= today, _is_typed)) or 0


async def _load(tx: Tx, learner_id: int, query: Select[*tuple[Any, ...]]) -> list[Mistake]:
    return [decode(Mistake, row._asdict()) for row in await tx.execute(query, {"learner": learner_id})]
