"""What the level estimate rests on, for the JSON export. Making it again would take the parser."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, select, update

from store.database import Tx
from store.tables.progress import samples

_row = samples.c


async def everything(tx: Tx, learner_id: int) -> list[tuple[datetime, Any]]:
    query = select(samples).where(_row.learner_id == learner_id).order_by(_row.created_at, _row.event_id)
    return [(row.created_at, row.content) for row in await tx.execute(query) if row.content]


async def restore(tx: Tx, learner_id: int, dated: Iterable[tuple[datetime, Any]]) -> None:
    """Each goes to a message of its second that has none."""
    bare = defaultdict(list)
    for row in await tx.execute(select(samples).where(_row.learner_id == learner_id).order_by(_row.event_id.desc())):
        if not row.content:
            bare[row.created_at].append(row.event_id)
    if rows := [{"event": bare[at].pop(), "content": content} for at, content in dated if bare[at]]:
        await tx.execute(update(samples).where(_row.event_id == bindparam("event")), rows)
