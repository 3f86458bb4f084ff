"""aiosqlite, going to its thread only for what may take time.

Left alone it goes there four times for each statement, and each trip costs more than a look-up by key does.
"""

import asyncio
import sqlite3
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Any, Self

import aiosqlite
from aiosqlite.context import contextmanager

_QUICK_STEPS = 20_000  # of SQLite's virtual machine: a millisecond or so
_ROWS_AT_FIRST = 512
_BUSY_TIMEOUT_S = 30
_FEW_ROWS = 64
_CHECKPOINT_PAGES = 1000
_MOST_IN_PLACE = 30  # in a row, or a long import would never let anything else run


async def connect(file: Path) -> aiosqlite.Connection:
    # No isolation level, because we say BEGIN ourselves.
    opener = partial(sqlite3.connect, file, timeout=_BUSY_TIMEOUT_S, isolation_level=None, check_same_thread=False)
    connection = _Connection(opener, 64)
    thread: Thread = connection._thread
    thread.daemon = True
    return await connection


class _Connection(aiosqlite.Connection):
    run_in_place = 0
    is_synced = True

    def set_synced(self, synced: bool) -> None:
        """A checkpoint syncs too, so only a synced commit may start one."""
        if synced != self.is_synced:
            self._conn.execute(f"PRAGMA synchronous={'FULL' if synced else 'NORMAL'}").close()
            self._conn.execute(f"PRAGMA wal_autocheckpoint={_CHECKPOINT_PAGES if synced else 0}").close()
            self.is_synced = synced

    async def commit(self) -> None:
        if self.is_synced:
            await super().commit()
        else:
            self._conn.commit()

    @contextmanager
    async def cursor(self) -> aiosqlite.Cursor:
        return _Cursor(self, self._conn.cursor())

    async def rollback(self) -> None:
        if self.in_transaction:
            await super().rollback()


class _Cursor(aiosqlite.Cursor):
    _conn: _Connection
    _rows: list[Any]
    _has_more = _was_cut_short = False

    async def execute(self, sql: str, parameters: Iterable[Any] | None = None) -> Self:
        await self._give_way_now_and_then()
        if not self._ran_in_place(sql, parameters):
            self._was_cut_short = True  # if cancelled here, it must be closed, or it keeps the file locked
            await self._execute(self._run, sql, parameters)
            self._was_cut_short = False
            self._conn.run_in_place = 0
        return self

    async def executemany(self, sql: str, parameters: Iterable[Any]) -> Self:
        await self._give_way_now_and_then()
        rows = list(parameters)
        if len(rows) <= _FEW_ROWS and self._is_quick_change(sql):
            self._cursor.executemany(sql, rows)
        else:
            await super().executemany(sql, rows)
        return self

    async def fetchone(self) -> Any:
        return next(iter(await self.fetchmany(1)), None)

    async def fetchmany(self, size: int | None = None) -> list[Any]:
        size = size or self.arraysize
        rows, self._rows = self._rows[:size], self._rows[size:]
        return [*rows, *await super().fetchmany(size - len(rows))] if self._has_more and len(rows) < size else rows

    async def fetchall(self) -> list[Any]:
        rows, self._rows = self._rows, []
        return [*rows, *await super().fetchall()] if self._has_more else rows

    async def close(self) -> None:
        if self._has_more or self._was_cut_short:
            await super().close()

    async def _give_way_now_and_then(self) -> None:
        self._conn.run_in_place += 1
        if self._conn.run_in_place > _MOST_IN_PLACE:
            self._conn.run_in_place = 0
            await asyncio.sleep(0)

    def _is_quick_change(self, sql: str) -> bool:
        """A DELETE may take years of history with it, but not in a write that is mere bookkeeping."""
        quick = ("INSERT", "UPDATE") if self._conn.is_synced else ("INSERT", "UPDATE", "DELETE")
        return sql.startswith(quick) and self._cursor.connection.in_transaction

    def _ran_in_place(self, sql: str, parameters: Any) -> bool:
        """Under WAL none of these waits for a lock or syncs. A query that proves long is broken off, which is free."""
        connection = self._cursor.connection
        if self._is_quick_change(sql):
            self._run(sql, parameters)
            return True
        if sql == "BEGIN IMMEDIATE":
            return self._began_at_once()
        if not sql.startswith("SELECT"):
            return False
        connection.set_progress_handler(lambda: True, _QUICK_STEPS)
        try:
            self._run(sql, parameters)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_INTERRUPT:
                raise
            return False
        finally:
            connection.set_progress_handler(None, 0)
        return True

    def _began_at_once(self) -> bool:
        """False if another process is writing, for which only the thread may wait."""
        self._run("PRAGMA busy_timeout=0", ())
        try:
            self._run("BEGIN IMMEDIATE", ())
        except sqlite3.OperationalError:
            return False
        finally:
            self._cursor.connection.execute(f"PRAGMA busy_timeout={_BUSY_TIMEOUT_S * 1000}").close()
        return True

    def _run(self, sql: str, parameters: Any) -> None:
        self._rows = self._cursor.execute(sql, parameters or ()).fetchmany(_ROWS_AT_FIRST)
        self._has_more = len(self._rows) == _ROWS_AT_FIRST
