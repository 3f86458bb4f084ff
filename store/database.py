"""Connections, transactions and migration, on SQLite or PostgreSQL."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Table, event, func, make_url, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from domain.errors import SetupError

Tx = AsyncConnection

_SQLITE_PRAGMAS = ("busy_timeout=30000", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
_MIGRATION_LOCK, _INBOX_LOCK = 0x7065_0001, 0x7065_0002


def sqlite_url(path: Path) -> URL:
    return URL.create("sqlite+aiosqlite", database=str(path))


def postgres_url(address: str) -> URL:
    """From the `postgres://…?sslmode=…` form that hosts hand out."""
    url = make_url(address).set(drivername="postgresql+asyncpg")
    if mode := url.query.get("sslmode"):
        url = url.update_query_dict({"ssl": str(mode)})
    return url.difference_update_query(["sslmode", "channel_binding"])


class Database:
    def __init__(self, url: URL) -> None:
        self.is_sqlite = url.get_backend_name() == "sqlite"
        try:
            self._engine = create_async_engine(
                url,
                hide_parameters=True,
                json_serializer=partial(json.dumps, ensure_ascii=False),
                pool_pre_ping=not self.is_sqlite,
            )
        except ImportError as error:
            raise SetupError('使用 PostgreSQL 需要它的驱动：请在项目目录运行 pip install ".[postgres]"。') from error
        # SQLite has one writer. Queueing here is fair and quick; its own busy handler is neither.
        self._writer = asyncio.Lock() if self.is_sqlite else nullcontext()
        if self.is_sqlite:
            event.listen(self._engine.sync_engine, "connect", _prepare_sqlite)

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Tx]:
        async with self._engine.connect() as connection:
            yield connection

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Tx]:
        """Commits when the block ends. Never call a model inside it."""
        async with self._writer, self._engine.begin() as connection:
            if self.is_sqlite:
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    @asynccontextmanager
    async def inbox_lock(self) -> AsyncIterator[None]:
        """On PostgreSQL, wait for the process that we replace to let go of the inbox."""
        async with self._engine.connect() as connection:
            await connection.execute(select(func.pg_advisory_lock(_INBOX_LOCK)))
            await connection.commit()
            try:
                yield
            finally:
                await connection.invalidate()

    async def migrate(self, revision: str = "head") -> None:
        try:
            async with self.write() as tx:
                if not self.is_sqlite:
                    await tx.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
                await tx.run_sync(_upgrade, revision)
        except CommandError as error:
            raise SetupError("数据库来自更新版本的陪练：请先升级陪练，数据没有改动。") from error
        except Exception as error:
            if not _is_connection_trouble(error):
                raise
            raise SetupError(self._how_to_mend(error)) from error

    async def close(self) -> None:
        await self._engine.dispose()

    def _how_to_mend(self, error: Exception) -> str:
        if self.is_sqlite:
            why = getattr(error, "orig", error)
            return f"打不开数据库 {self._engine.url.database}（{why}）：请检查这个文件，或改设 PEILIAN_DATA_DIR。"
        return f"连不上 PostgreSQL（{type(error).__name__}）：请检查 PEILIAN_DATABASE_URL 和数据库服务。"


def upsert(tx: Tx, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that knows ON CONFLICT, which both databases write alike."""
    return sqlite.insert(table) if tx.dialect.name == "sqlite" else postgresql.insert(table)


def _is_connection_trouble(error: Exception) -> bool:
    return isinstance(error, DBAPIError | OSError) or type(error).__module__.startswith("asyncpg")


def _prepare_sqlite(connection: Any, _record: Any) -> None:
    connection.isolation_level = None  # we say BEGIN ourselves
    cursor = connection.cursor()
    for pragma in _SQLITE_PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _upgrade(connection: Connection, revision: str) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "store:migrations")
    command.upgrade(config, revision)
