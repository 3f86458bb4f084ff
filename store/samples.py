"""One row for each message that counts towards progress."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from sqlalchemy import delete, insert, select

from store.database import Tx
from store.tables.progress import samples

_row = samples.c


@dataclass(frozen=True)
class StoredSample:
    event_id: int
    created_at: datetime
    day: date
    is_faulty: bool
    content: Any  # None for an imported message


async def add(tx: Tx, learner_id: int, rows: Sequence[StoredSample]) -> None:
    await tx.execute(insert(samples), [vars(row) | {"learner_id": learner_id} for row in rows])


async def remove(tx: Tx, event_id: int) -> date | None:
    """The day on which the message counted, if it did."""
    day: date | None = await tx.scalar(delete(samples).where(_row.event_id == event_id).returning(_row.day))
    return day


async def recent(tx: Tx, learner_id: int, limit: int) -> list[StoredSample]:
    """Newest first."""
    query = select(_row.event_id, _row.created_at, _row.day, _row.is_faulty, _row.content)
    query = query.where(_row.learner_id == learner_id).order_by(_row.created_at.desc(), _row.event_id.desc())
    return [StoredSample(*row) for row in await tx.execute(query.limit(limit))]
