"""Which revision a store is at, and bringing it up to date."""

from functools import cache
from pathlib import Path

from sqlalchemy import Connection, func, inspect, select, text

from domain.errors import SetupError
from store.database import Database, Tx

_MIGRATION_LOCK = 0x7065_0001


class FromLaterRelease(SetupError):
    pass


@cache
def revisions() -> list[str]:
    """Oldest first. Read from the files' names, so that a start with nothing to migrate does not load Alembic."""
    return sorted(path.name[1:4] for path in Path(__file__).with_name("migrations").glob("versions/v[0-9]*.py"))


async def revision_of(tx: Tx) -> str | None:
    """None for an empty store."""
    if not await tx.run_sync(lambda connection: inspect(connection).has_table("alembic_version")):
        return None
    revision: str | None = await tx.scalar(text("SELECT version_num FROM alembic_version"))
    if revision is not None and revision not in revisions():
        raise FromLaterRelease("数据库来自更新版本的陪练：请先升级陪练，数据没有改动。")
    return revision


async def migrate(database: Database, revision: str = "head") -> None:
    """Whole or not at all."""
    async with database.write() as tx:
        if not database.is_sqlite:
            await tx.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        await revision_of(tx)
        await tx.run_sync(_upgrade, revision)


def _upgrade(connection: Connection, revision: str) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "store:migrations")
    command.upgrade(config, revision)
