"""What each step of an open update came to, so that a replay can say it again."""

from typing import Any

from sqlalchemy import insert, select

from store.database import Tx
from store.tables import outcomes


async def add(tx: Tx, update_key: str, step: str, kind: str, content: Any) -> None:
    await tx.execute(insert(outcomes).values(update_key=update_key, step=step, kind=kind, content=content))


async def find(tx: Tx, update_key: str, step: str) -> tuple[str, Any] | None:
    query = select(outcomes).where(outcomes.c.update_key == update_key, outcomes.c.step == step)
    row = (await tx.execute(query)).first()
    return (row.kind, row.content) if row else None
