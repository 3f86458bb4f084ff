from collections.abc import Collection, Iterable
from datetime import date
from typing import Any

from sqlalchemy import Insert, Select, bindparam, func, select, union

from domain.study_days import StudyDay
from store.codec import decode, to_json
from store.database import Tx, built_once, upsert
from store.tables import reviews
from store.tables.progress import study_days

_row = study_days.c
_BETWEEN = select(_row.totals).where(
    _row.learner_id == bindparam("learner"), _row.day.between(bindparam("first"), bindparam("last"))
)
_MESSAGES = select(func.sum(_row.messages)).where(_row.learner_id == bindparam("learner"))


async def save(tx: Tx, learner_id: int, days: Iterable[StudyDay]) -> None:
    rows = [
        {"learner_id": learner_id, "day": day.day, "messages": day.messages, "totals": to_json(day)} for day in days
    ]
    await tx.execute(_replacing(tx), rows)


async def among(tx: Tx, learner_id: int, days: Collection[date]) -> list[StudyDay]:
    found = await tx.scalars(_BETWEEN, {"learner": learner_id, "first": min(days), "last": max(days)})
    return [decode(StudyDay, totals) for totals in found]


async def latest(tx: Tx, learner_id: int, limit: int) -> list[StudyDay]:
    """The last days with chat, oldest first."""
    return (await _load(tx, _of(learner_id).where(_row.messages > 0).order_by(_row.day.desc()).limit(limit)))[::-1]


async def message_count(tx: Tx, learner_id: int) -> int:
    return await tx.scalar(_MESSAGES, {"learner": learner_id}) or 0


async def studied_since(tx: Tx, learner_id: int, first: date) -> set[date]:
    """The days with a message or a card's review."""
    chatted = select(_row.day).where(_row.learner_id == learner_id, _row.day >= first, _row.messages > 0)
    reviewed = select(reviews.c.day).where(reviews.c.learner_id == learner_id, reviews.c.day >= first).distinct()
    return set(await tx.scalars(union(chatted, reviewed)))


@built_once
def _replacing(tx: Tx) -> Insert:
    statement = upsert(tx, study_days)
    fresh = {name: statement.excluded[name] for name in ("messages", "totals")}
    return statement.on_conflict_do_update(index_elements=["learner_id", "day"], set_=fresh)


def _of(learner_id: int) -> Select[*tuple[Any, ...]]:
    return select(_row.totals).where(_row.learner_id == learner_id)


async def _load(tx: Tx, query: Select[*tuple[Any, ...]]) -> list[StudyDay]:
    return [decode(StudyDay, totals) for totals in await tx.scalars(query)]
