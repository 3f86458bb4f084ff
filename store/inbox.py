"""Updates, from before Telegram is told that they arrived until they are answered."""

from datetime import datetime

from sqlalchemy import delete, select, update

from store.database import Tx, upsert
from store.tables import inbox, outcomes


async def add(tx: Tx, channel: str, key: str, payload: str | None, now: datetime) -> bool:
    """False if this update is known already."""
    row = upsert(tx, inbox).values(key=key, channel=channel, received_at=now, payload=payload, attempts=0)
    return (await tx.execute(row.on_conflict_do_nothing())).rowcount == 1


async def rewrite(tx: Tx, key: str, payload: str) -> None:
    await tx.execute(update(inbox).where(inbox.c.key == key).values(payload=payload))


async def unhandled(tx: Tx, channel: str) -> list[tuple[str, int]]:
    """Payloads and their attempts so far, in the order of arrival."""
    query = select(inbox.c.payload, inbox.c.attempts).where(inbox.c.channel == channel, inbox.c.payload.is_not(None))
    return [(payload, attempts) for payload, attempts in await tx.execute(query.order_by(inbox.c.id))]


async def count_attempt(tx: Tx, key: str, step: int = 1) -> int:
    statement = update(inbox).where(inbox.c.key == key).values(attempts=inbox.c.attempts + step)
    attempts: int = (await tx.execute(statement.returning(inbox.c.attempts))).scalar_one()
    return attempts


async def close(tx: Tx, key: str) -> None:
    """Keep the key and nothing else."""
    await tx.execute(update(inbox).where(inbox.c.key == key).values(payload=None))
    await tx.execute(delete(outcomes).where(outcomes.c.update_key == key))


async def prune(tx: Tx, before: datetime) -> None:
    await tx.execute(delete(inbox).where(inbox.c.received_at < before, inbox.c.payload.is_(None)))
