"""A learner has a row here from their first card, or from setting a time."""

from dataclasses import asdict
from datetime import datetime

from sqlalchemy import select

from domain.reminders import Reminder
from store.codec import decode
from store.database import Tx, upsert
from store.tables import reminders


async def find(tx: Tx, learner_id: int) -> Reminder | None:
    row = (await tx.execute(select(reminders).where(reminders.c.learner_id == learner_id))).first()
    return decode(Reminder, row._asdict()) if row else None


async def save(tx: Tx, reminder: Reminder) -> None:
    fields = asdict(reminder)
    statement = upsert(tx, reminders).values(fields)
    await tx.execute(statement.on_conflict_do_update(index_elements=["learner_id"], set_=fields))


async def due(tx: Tx, now: datetime, limit: int) -> list[Reminder]:
    query = select(reminders).where(reminders.c.next_at <= now).order_by(reminders.c.next_at).limit(limit)
    return [decode(Reminder, row._asdict()) for row in await tx.execute(query.with_for_update())]


async def after(tx: Tx, moment: datetime) -> list[Reminder]:
    """Those whose next or last slot lies after that moment."""
    query = select(reminders).where((reminders.c.next_at > moment) | (reminders.c.last_slot > moment))
    return [decode(Reminder, row._asdict()) for row in await tx.execute(query.with_for_update())]
