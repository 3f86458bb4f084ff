"""From settings to a store that is ready for use."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime

from bot.backups import keep_copy_before_migration
from bot.folders import writable_folder
from bot.settings import Settings
from store.database import Database, postgres_url, sqlite_url
from store.schema import migrate, revision_of, revisions

DATABASE_FILE = "peilian.sqlite3"


def system_clock() -> datetime:
    return datetime.now(UTC)


@asynccontextmanager
async def connected(settings: Settings) -> AsyncIterator[Database]:
    """The store as it is."""
    if settings.database_url:
        database = Database(postgres_url(settings.database_url))
    else:
        database = Database(sqlite_url(writable_folder(settings.data_dir, "DATA_DIR") / DATABASE_FILE))
    try:
        yield database
    finally:
        await database.close()


@asynccontextmanager
async def open_database(settings: Settings) -> AsyncIterator[Database]:
    """The store, at today's schema."""
    async with connected(settings) as database:
        async with database.read() as tx:
            revision = await revision_of(tx)
        if revision != revisions()[-1]:
            if revision and database.is_sqlite:
                await keep_copy_before_migration(database, settings.data_dir, revision, system_clock())
            await migrate(database)
        yield database
