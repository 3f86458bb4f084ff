"""What each step of an open update came to, so that a replay can say it again."""

from typing import Any

from sqlalchemy import bindparam, insert, select

from store.database import Tx
from store.tables import outcomes

_ADD = insert(outcomes)
_STEPS = select(outcomes.c.step).where(outcomes.c.update_key == bindparam("key"))
_FIND = select(outcomes).where(outcomes.c.update_key == bindparam("key"), outcomes.c.step == bindparam("step"))


async def add(tx: Tx, update_key: str, step: str, kind: str, content: Any) -> None:
    await tx.execute(_ADD, {"update_key": update_key, "step": step, "kind": kind, "content": content})


async def steps(tx: Tx, update_key: str) -> set[str]:
    return set(await tx.scalars(_STEPS, {"key": update_key}))


async def find(tx: Tx, update_key: str, step: str) -> tuple[str, Any] | None:
    row = (await tx.execute(_FIND, {"key": update_key, "step": step})).first()
    return (row.kind, row.content) if row else None
