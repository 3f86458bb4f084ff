"""A learner's one open round, and the attempts and checkpoints that rounds leave."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime

from sqlalchemy import delete, func, insert, select

from domain.rounds import Attempt, Checkpoint, Round
from store.codec import decode, to_json
from store.database import Tx, upsert
from store.tables import attempts, checkpoints, open_rounds


async def find_open(tx: Tx, learner_id: int) -> Round | None:
    state = await tx.scalar(select(open_rounds.c.state).where(open_rounds.c.learner_id == learner_id))
    return decode(Round, state) if state else None


async def save_open(tx: Tx, learner_id: int, round_: Round) -> None:
    row = upsert(tx, open_rounds).values(learner_id=learner_id, state=to_json(round_))
    await tx.execute(row.on_conflict_do_update(index_elements=["learner_id"], set_={"state": row.excluded.state}))


async def remove_open(tx: Tx, learner_id: int) -> None:
    await tx.execute(delete(open_rounds).where(open_rounds.c.learner_id == learner_id))


async def add_attempt(tx: Tx, learner_id: int, attempt: Attempt) -> None:
    await tx.execute(insert(attempts).values(learner_id=learner_id, **asdict(attempt)))


async def remove_last_attempt(tx: Tx, learner_id: int, started_at: datetime, asked: int) -> bool:
    """Only if it is the one described."""
    last = select(func.max(attempts.c.id)).where(attempts.c.learner_id == learner_id).scalar_subquery()
    these = (attempts.c.id == last, attempts.c.started_at == started_at, attempts.c.asked == asked)
    return (await tx.execute(delete(attempts).where(*these))).rowcount == 1


async def all_attempts(tx: Tx, learner_id: int) -> list[Attempt]:
    query = select(attempts).where(attempts.c.learner_id == learner_id).order_by(attempts.c.id)
    return [decode(Attempt, row._asdict()) for row in await tx.execute(query)]


async def add_checkpoint(tx: Tx, learner_id: int, checkpoint: Checkpoint) -> None:
    await tx.execute(insert(checkpoints).values(learner_id=learner_id, **asdict(checkpoint)))


async def remove_last_checkpoint(tx: Tx, learner_id: int) -> None:
    last = select(func.max(checkpoints.c.id)).where(checkpoints.c.learner_id == learner_id).scalar_subquery()
    await tx.execute(delete(checkpoints).where(checkpoints.c.id == last))


async def all_checkpoints(tx: Tx, learner_id: int) -> list[Checkpoint]:
    query = select(checkpoints).where(checkpoints.c.learner_id == learner_id).order_by(checkpoints.c.id)
    return [decode(Checkpoint, row._asdict()) for row in await tx.execute(query)]


async def add_all(tx: Tx, learner_id: int, ended: Sequence[Attempt], checked: Sequence[Checkpoint]) -> None:
    for table, records in ((attempts, ended), (checkpoints, checked)):
        if records:
            await tx.execute(insert(table), [vars(record) | {"learner_id": learner_id} for record in records])
