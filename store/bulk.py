"""Many rows in a short write: they are encoded for the driver before the transaction begins."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Dialect, Table, func, insert, select

from store.database import Tx
from store.tables import learners, metadata

_ROWS_A_CALL = 5000


@dataclass(frozen=True)
class Encoded:
    statement: str = ""
    columns: tuple[str, ...] = ()
    rows: Sequence[tuple[Any, ...]] = ()


def encode(dialect: Dialect, table: Table, rows: Iterable[Mapping[str, Any]]) -> Encoded:
    """Blocking. Every row has the same keys."""
    remaining = iter(rows)
    first = next(remaining, None)
    if first is None:
        return Encoded()
    compiled = insert(table).inline().compile(dialect=dialect, column_keys=list(first))
    columns = tuple(compiled.positiontup or ())
    encoders = [(name, table.c[name].type.dialect_impl(dialect).bind_processor(dialect)) for name in columns]

    def encoded(row: Mapping[str, Any]) -> tuple[Any, ...]:
        return tuple([encoder(row[name]) if encoder else row[name] for name, encoder in encoders])

    return Encoded(str(compiled), columns, [encoded(first), *map(encoded, remaining)])


async def add(tx: Tx, encoded: Encoded, card_ids: Mapping[int, int] | None = None) -> None:
    """`card_ids` replaces each row's `card_id`, for cards that had none yet when the row was encoded."""
    for start in range(0, len(encoded.rows), _ROWS_A_CALL):
        rows = encoded.rows[start : start + _ROWS_A_CALL]
        if card_ids is not None:
            at = encoded.columns.index("card_id")
            rows = [(*row[:at], card_ids[row[at]], *row[at + 1 :]) for row in rows]
        await tx.exec_driver_sql(encoded.statement, list(rows))


async def hold_still(tx: Tx) -> None:
    """The reads that follow on this connection all see the store at one moment."""
    await tx.exec_driver_sql(
        "BEGIN" if tx.dialect.name == "sqlite" else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
    )


async def lock_learner(tx: Tx, learner_id: int) -> None:
    """Against a second import on PostgreSQL. SQLite has one writer anyway."""
    await tx.execute(select(learners.c.id).where(learners.c.id == learner_id).with_for_update())


async def row_counts(tx: Tx, learner_id: int, table_names: Iterable[str]) -> dict[str, int]:
    tables = {name: metadata.tables[name] for name in table_names}
    return {
        name: await tx.scalar(select(func.count()).where(table.c.learner_id == learner_id)) or 0
        for name, table in tables.items()
    }
