"""Connections and transactions, on SQLite or PostgreSQL."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Insert, Table, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from domain.errors import SetupError
from store import postgres_address, quick_sqlite
from store.outage import StoreAway, is_outage

Tx = AsyncConnection

_SQLITE_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
# Two processes overlap in a deploy, and the smallest hosted plans allow 20 connections.
_CONNECTIONS = 8


def sqlite_url(path: Path) -> URL:
    return URL.create("sqlite+aiosqlite", database=str(path))


def postgres_url(address: str) -> URL:
    return make_url(address).set(drivername="postgresql+asyncpg")


class Database:
    """`read` and `write` raise StoreAway for trouble that will pass, such as a full disk or a restarting server."""

    def __init__(self, url: URL) -> None:
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.file = Path(url.database or "") if self.is_sqlite else None
        driver: dict[str, Any]
        if self.file:
            driver = {"async_creator": partial(quick_sqlite.connect, self.file)}
        else:
            driver = {"connect_args": postgres_address.connect_arguments(url)}
        try:
            self._engine = create_async_engine(
                url if self.file else f"{url.drivername}://",
                hide_parameters=True,
                json_serializer=json.JSONEncoder(ensure_ascii=False).encode,
                pool_pre_ping=not self.is_sqlite,
                pool_size=_CONNECTIONS,
                max_overflow=0,
                pool_use_lifo=self.is_sqlite,  # a write empties the page cache of every connection but its own
                **driver,
            )
        except ImportError as error:
            raise SetupError('使用 PostgreSQL 需要它的驱动：请在项目目录运行 pip install ".[postgres]"。') from error
        # SQLite has one writer. Queueing here is fair and quick; its own busy handler is neither.
        self._writer = asyncio.Lock() if self.is_sqlite else nullcontext()
        if self.is_sqlite:
            event.listen(self._engine.sync_engine, "connect", _prepare_sqlite)

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Tx]:
        connection = None
        try:
            connection = await self._engine.connect()
            try:
                yield connection
            finally:
                # The shield costs a task. SQLite needs none, for it has nothing to wait for here.
                await (connection.close() if self.is_sqlite else asyncio.shield(connection.close()))
        except Exception as error:
            if is_outage(error, connected=connection is not None):
                raise StoreAway(self._how_to_mend(error)) from error
            raise

    @asynccontextmanager
    async def write(self, *, synced: bool = True) -> AsyncIterator[Tx]:
        """Commits when the block ends. Never call a model inside it.

        A write that is not `synced` outlives the process, but a power cut may undo it until the next that is.
        It is for small bookkeeping, and on SQLite it runs without leaving the event loop.
        """
        async with self._writer, self.read() as connection, connection.begin():
            if self.is_sqlite:
                _driver_of(connection).set_synced(synced)
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    async def close(self) -> None:
        await self._engine.dispose()

    def _how_to_mend(self, error: Exception) -> str:
        if self.is_sqlite:
            why = getattr(error, "orig", type(error).__name__)
            return f"打不开数据库 {self.file}（{why}）：请检查磁盘空间和这个文件；文件损坏了就用 peilian restore 恢复。"
        return f"连不上 PostgreSQL（{type(error).__name__}）：请检查 PEILIAN_DATABASE_URL 和数据库服务。"


def upsert(tx: Tx, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that knows ON CONFLICT, which both databases write alike."""
    return sqlite.insert(table) if tx.dialect.name == "sqlite" else postgresql.insert(table)


def built_once(build: Callable[[Tx], Insert]) -> Callable[[Tx], Insert]:
    """For an upsert that every message runs: building one costs more than running it. Its values come later."""
    by_dialect: dict[str, Insert] = {}

    def built(tx: Tx) -> Insert:
        if tx.dialect.name not in by_dialect:
            by_dialect[tx.dialect.name] = build(tx)
        return by_dialect[tx.dialect.name]

    return built


def _driver_of(tx: Tx) -> Any:
    assert tx.sync_connection is not None
    return tx.sync_connection.connection.driver_connection


def _prepare_sqlite(connection: Any, _record: Any) -> None:
    cursor = connection.cursor()
    for pragma in _SQLITE_PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
