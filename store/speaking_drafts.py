"""The part of a report that waits for the rest. A learner has one at most."""

from datetime import datetime

from sqlalchemy import delete, select

from store.database import Tx, upsert
from store.tables.speaking import speaking_drafts

_row = speaking_drafts.c


async def find(tx: Tx, learner_id: int, since: datetime) -> str | None:
    text: str | None = await tx.scalar(select(_row.text).where(_row.learner_id == learner_id, _row.held_at >= since))
    return text


async def save(tx: Tx, learner_id: int, text: str, now: datetime) -> None:
    fields = {"text": text, "held_at": now}
    statement = upsert(tx, speaking_drafts).values(learner_id=learner_id, **fields)
    await tx.execute(statement.on_conflict_do_update(index_elements=["learner_id"], set_=fields))


async def remove(tx: Tx, learner_id: int) -> None:
    await tx.execute(delete(speaking_drafts).where(_row.learner_id == learner_id))


async def prune(tx: Tx, before: datetime) -> None:
    await tx.execute(delete(speaking_drafts).where(_row.held_at < before))
