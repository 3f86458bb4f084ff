"""A whole store to a SQLite file, and from one. The tables are read from the file, so none can be forgotten."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any

from sqlalchemy import JSON, Column, MetaData, Table, Text, bindparam, cast, delete, func, insert, select, text

from store.database import Database, Tx, sqlite_url
from store.schema import migrate, revision_of

_ROWS_AT_ONCE = 1000
_JOURNAL_MODE_BYTE, _WAL = 18, b"\x02"
_IN_EVERY_STORE = {"alembic_version", "learners", "inbox", "outcomes"}


@asynccontextmanager
async def opened(file: Path) -> AsyncIterator[Database]:
    database = Database(sqlite_url(file))
    try:
        yield database
    finally:
        await database.close()


async def snapshot(database: Database, target: Path) -> None:
    """The store as it stood at one moment, whatever is written meanwhile. `target` is new or empty."""
    if database.file:
        await asyncio.to_thread(copy_file, database.file, target)
        return
    async with database.read() as source, opened(target) as copy:
        await source.execution_options(isolation_level="REPEATABLE READ")
        await migrate(copy, await revision_of(source) or "head")
        async with copy.write() as tx:
            await _replace_rows(source, tx, await _tables(tx))
    await asyncio.to_thread(_make_self_contained, target)


async def load(source: Database, target: Database) -> None:
    """In one transaction. `source` is a SQLite file at the same revision as `target`."""
    async with source.read() as rows, target.write() as tx:
        await _replace_rows(rows, tx, await _tables(rows))


def copy_file(source: Path, target: Path) -> None:
    with closing(_connect(source)) as live, closing(sqlite3.connect(target)) as copy:
        live.backup(copy)
    _make_self_contained(target)


def is_sound(file: Path) -> bool:
    """False for a damaged file, or one that is no database."""
    try:
        with closing(_connect(file)) as connection:
            return bool(connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return False
        raise


def is_damage(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_backup(file: Path) -> bool:
    """Whether a file is a copy of a store: not another program's database, nor a store in use. It is not touched."""
    with file.open("rb") as content:
        has_log = content.read(_JOURNAL_MODE_BYTE + 1)[_JOURNAL_MODE_BYTE:] == _WAL
    try:
        with closing(sqlite3.connect(f"{file.absolute().as_uri()}?immutable=1", uri=True)) as connection:
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    except sqlite3.DatabaseError:
        return False
    return not has_log and tables >= _IN_EVERY_STORE


def _connect(file: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{file.absolute().as_uri()}?mode=rw", uri=True, timeout=30)


def _make_self_contained(file: Path) -> None:
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA journal_mode=DELETE")


async def _tables(tx: Tx) -> list[Table]:
    """Each after those that it refers to."""
    found = MetaData()
    await tx.run_sync(found.reflect)
    return [table for table in found.sorted_tables if table.name != "alembic_version"]


async def _replace_rows(source: Tx, target: Tx, tables: list[Table]) -> None:
    for table in reversed(tables):
        await target.execute(delete(table))
    for table in tables:
        await _copy_table(source, target, table)
        for column in table.primary_key:
            await _never_reuse_ids(source, target, column)


async def _copy_table(source: Tx, target: Tx, table: Table) -> None:
    """JSON goes as text, which keeps its null apart from SQL's."""
    to_postgres = target.dialect.name == "postgresql"
    as_text = [column for column in table.columns if isinstance(column.type, JSON)]
    names = {column.name for column in as_text}
    read = select(*(cast(c, Text).label(c.name) if c.name in names else c for c in table.columns))
    texts = {column.name: bindparam(column.name, type_=Text) for column in as_text}
    write = insert(table).values({name: cast(value, JSON) if to_postgres else value for name, value in texts.items()})
    async with source.stream(read.order_by(*table.primary_key)) as result:
        async for rows in result.mappings().partitions(_ROWS_AT_ONCE):
            await target.execute(write, [_without_nul(dict(row)) if to_postgres else dict(row) for row in rows])


def _without_nul(row: dict[str, Any]) -> dict[str, Any]:
    """PostgreSQL's text cannot hold it."""
    return {name: value.replace("\0", "") if isinstance(value, str) else value for name, value in row.items()}


async def _never_reuse_ids(source: Tx, target: Tx, column: Column[Any]) -> None:
    """Ids are in buttons that learners still have, so numbering goes on from the highest that either store gave."""
    if not await _is_numbered(target, column):
        return
    highest = max(
        await _last_id(source, column), await _last_id(target, column), await target.scalar(func.max(column)) or 0
    )
    if not highest:
        return
    if target.dialect.name == "postgresql":
        await target.execute(select(func.setval(_sequence(column), highest)))
    else:
        fields = {"name": column.table.name, "seq": highest}
        await target.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), fields)
        await target.execute(text("INSERT INTO sqlite_sequence VALUES (:name, :seq)"), fields)


async def _is_numbered(tx: Tx, column: Column[Any]) -> bool:
    if tx.dialect.name == "postgresql":
        return await tx.scalar(_sequence(column)) is not None
    query = text("SELECT sql LIKE '%AUTOINCREMENT%' FROM sqlite_master WHERE type = 'table' AND name = :name")
    return bool(await tx.scalar(query, {"name": column.table.name}))


async def _last_id(tx: Tx, column: Column[Any]) -> int:
    if tx.dialect.name == "postgresql":
        return await tx.scalar(func.pg_sequence_last_value(_sequence(column))) or 0
    return await tx.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = :n"), {"n": column.table.name}) or 0


def _sequence(column: Column[Any]) -> Any:
    return func.pg_get_serial_sequence(column.table.name, column.name)
