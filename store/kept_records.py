from collections.abc import Sequence

from sqlalchemy import insert, select

from domain.bundle import KeptRecord
from store.database import Tx
from store.tables.exchange import kept_records


async def add(tx: Tx, learner_id: int, records: Sequence[KeptRecord]) -> None:
    if records:
        await tx.execute(insert(kept_records), [vars(record) | {"learner_id": learner_id} for record in records])


async def everything(tx: Tx, learner_id: int) -> list[KeptRecord]:
    query = select(kept_records).where(kept_records.c.learner_id == learner_id).order_by(kept_records.c.id)
    return [KeptRecord(row.kind, row.at, row.fields) for row in await tx.execute(query)]
