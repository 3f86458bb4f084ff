"""Opening the store that the settings name."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.backups import backups_in, how_to_restore, keep_copy_before_migration
from bot.folders import writable_folder
from bot.settings import Settings
from bot.unfinished import remove_abandoned
from domain.errors import SetupError
from store.database import Database, postgres_url, sqlite_url
from store.schema import migrate, revision_of, revisions

DATABASE_FILE = "peilian.sqlite3"
COMPANIONS = ("", "-wal", "-shm")  # the endings of a SQLite store's files
_OLDEST_SQLITE = (3, 35)  # for RETURNING


def system_clock() -> datetime:
    return datetime.now(UTC)


@asynccontextmanager
async def connected(settings: Settings) -> AsyncIterator[Database]:
    """The store as it is, which may be damaged, empty or old. Nothing is read until it is used."""
    if settings.database_url:
        database = Database(postgres_url(settings.database_url))
    else:
        refuse_old_sqlite()
        database = Database(sqlite_url(writable_folder(settings.data_dir, "DATA_DIR") / DATABASE_FILE))
    remove_abandoned(settings.data_dir)
    try:
        yield database
    finally:
        await database.close()


@asynccontextmanager
async def open_database(settings: Settings) -> AsyncIterator[Database]:
    """The store at today's schema, made if there has never been one."""
    async with connected(settings) as database:
        await refuse_if_lost(database, settings.data_dir)
        await bring_up_to_date(database, settings.data_dir)
        yield database


def refuse_old_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        version = sqlite3.sqlite_version
        raise SetupError(f"这个 Python 带的 SQLite 是 {version}，陪练需要 3.35 以上：请换用较新的系统或 Python。")


async def holds_a_store(database: Database) -> bool:
    # Opening an empty SQLite file would delete the log beside it, which may be all that is left.
    if database.file and not (database.file.exists() and database.file.stat().st_size):
        return False
    async with database.read() as tx:
        return await revision_of(tx) is not None


async def refuse_if_lost(database: Database, data_dir: Path) -> None:
    """Refuse a SQLite store that is empty or gone while its backups are there. A new one would push them out."""
    if database.file and backups_in(data_dir) and not await holds_a_store(database):
        raise SetupError(
            f"数据库 {database.file} 空了或不见了，但备份里还有数据：{how_to_restore(data_dir)}。"
            "想从头开始的话，请先把 backups 文件夹移走。"
        )


async def bring_up_to_date(database: Database, data_dir: Path) -> None:
    if database.file:
        _make_private(database.file)
    async with database.read() as tx:
        revision = await revision_of(tx)
    if revision != revisions()[-1]:
        if revision and database.is_sqlite:
            await keep_copy_before_migration(database, data_dir, revision, system_clock())
        await migrate(database)


def _make_private(file: Path) -> None:
    """Make the store readable by its user alone. SQLite gives the files that it adds the same mode."""
    with suppress(FileExistsError):
        file.touch(0o600, exist_ok=False)
    for ending in COMPANIONS:
        with suppress(FileNotFoundError, PermissionError):  # another user's, or on a disk that has no modes
            Path(f"{file}{ending}").chmod(0o600)
