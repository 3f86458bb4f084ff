"""What learners have told the partner about their lives."""

from collections.abc import Collection

from sqlalchemy import bindparam, delete, insert, select

from domain.conversation import Fact, FactKind
from store.database import Tx
from store.tables.conversation import facts

_THEIRS = select(facts).where(facts.c.learner_id == bindparam("learner")).order_by(facts.c.id)


async def add(tx: Tx, learner_id: int, fact: Fact, exchange_id: int | None) -> None:
    await tx.execute(insert(facts).values(learner_id=learner_id, exchange_id=exchange_id, **vars(fact)))


async def of(tx: Tx, learner_id: int) -> dict[int, Fact]:
    """By id, oldest first."""
    rows = await tx.execute(_THEIRS, {"learner": learner_id})
    return {row.id: Fact(FactKind(row.kind), row.text, row.said_at) for row in rows}


async def remove(tx: Tx, learner_id: int, ids: Collection[int]) -> None:
    if ids:
        await tx.execute(delete(facts).where(facts.c.learner_id == learner_id, facts.c.id.in_(list(ids))))
