"""Updates, from before Telegram is told that they arrived until they are answered."""

from datetime import datetime

from sqlalchemy import bindparam, delete, func, select, update

from store.database import Tx, built_once, upsert
from store.tables import inbox, outcomes

_IS_OPEN = inbox.c.payload.is_not(None)
_THIS_ONE = update(inbox).where(inbox.c.key == bindparam("update"), _IS_OPEN)
_COUNT_ATTEMPT = _THIS_ONE.values(attempts=inbox.c.attempts + bindparam("step")).returning(inbox.c.attempts)
_DROP_OUTCOMES = delete(outcomes).where(outcomes.c.update_key == bindparam("update"))
_add_if_new = built_once(lambda tx: upsert(tx, inbox).on_conflict_do_nothing())


async def add(tx: Tx, channel: str, key: str, payload: str | None, now: datetime) -> bool:
    """False if this update is known already."""
    row = {"key": key, "channel": channel, "received_at": now, "payload": payload, "attempts": 0}
    return (await tx.execute(_add_if_new(tx), row)).rowcount == 1


async def rewrite(tx: Tx, key: str, payload: str | None) -> None:
    await tx.execute(_THIS_ONE, {"update": key, "payload": payload})


async def unhandled(tx: Tx, channel: str) -> list[tuple[str, str, int]]:
    """The key, payload and attempts so far of each open update, in the order of arrival."""
    query = select(inbox).where(inbox.c.channel == channel, _IS_OPEN).order_by(inbox.c.id)
    return [(row.key, row.payload, row.attempts) for row in await tx.execute(query)]


async def count_attempt(tx: Tx, key: str, step: int = 1) -> int | None:
    """The attempts so far, or None if the update has been closed or erased meanwhile."""
    attempts: int | None = await tx.scalar(_COUNT_ATTEMPT, {"update": key, "step": step})
    return attempts


async def close(tx: Tx, key: str) -> None:
    """Keep the key and nothing else."""
    await rewrite(tx, key, None)
    await tx.execute(_DROP_OUTCOMES, {"update": key})


async def close_all(tx: Tx) -> None:
    await tx.execute(update(inbox).where(_IS_OPEN).values(payload=None))
    await tx.execute(delete(outcomes))


async def known(tx: Tx) -> list[tuple[str, str, datetime]]:
    """The channel, key and time of every update that would be refused as a second copy."""
    rows = await tx.execute(select(inbox.c.channel, inbox.c.key, inbox.c.received_at))
    return [(row.channel, row.key, row.received_at) for row in rows]


async def waiting(tx: Tx) -> tuple[int, datetime | None]:
    """How many are open, and when the oldest came."""
    count, oldest = (await tx.execute(select(func.count(), func.min(inbox.c.received_at)).where(_IS_OPEN))).one()
    return count, oldest


async def prune(tx: Tx, before: datetime) -> None:
    await tx.execute(delete(inbox).where(inbox.c.received_at < before, inbox.c.payload.is_(None)))
