"""Backups. Each is one SQLite file, whichever database it came from."""

import asyncio
import logging
import os
import shutil
import sqlite3
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from domain.errors import SetupError
from store.copying import snapshot
from store.database import Database

log = logging.getLogger(__name__)

KEPT = 7
DAILY = "daily"
_UNFINISHED = ".unfinished-"


def backups_in(data_dir: Path) -> list[Path]:
    """Those made automatically, oldest first."""
    return sorted((data_dir / "backups").glob("[0-9]*Z-*.sqlite3"))


async def write_backup(database: Database, target: Path) -> None:
    """`target` is replaced only by a finished copy."""
    try:
        if database.file and shutil.disk_usage(target.parent).free < 2 * database.file.stat().st_size:
            raise SetupError(f"{target.parent} 所在的磁盘快满了，没有备份：请清理磁盘。")
        with tempfile.TemporaryDirectory(prefix=_UNFINISHED, dir=target.parent) as folder:
            copy = Path(folder, "copy")
            await snapshot(database, copy)
            await asyncio.to_thread(_put_in_place, copy, target)
    except (OSError, sqlite3.Error) as error:
        why = getattr(error, "strerror", None) or error
        raise SetupError(f"备份不到 {target}（{why}）：请检查这个文件夹是否存在、可写，以及磁盘空间。") from error


async def keep_copy(
    database: Database, data_dir: Path, occasion: str, now: datetime, spare: Path | None = None
) -> Path:
    """Adds to the automatic backups and drops the oldest, but never `spare`."""
    target = data_dir / "backups" / f"{now.astimezone(UTC):%Y-%m-%dT%H%M%SZ}-{occasion}.sqlite3"
    target.parent.mkdir(0o700, parents=True, exist_ok=True)
    await write_backup(database, target)
    for old in backups_in(data_dir)[:-KEPT]:
        if old != target and not (spare and old.samefile(spare)):
            old.unlink()
    return target


async def keep_copy_before_migration(database: Database, data_dir: Path, revision: str, now: datetime) -> None:
    """A migration that fails at every restart must not push out the daily copies, so it replaces its own."""
    occasion = f"before-upgrade-from-{revision}"
    earlier = [path for path in backups_in(data_dir) if path.stem.endswith(occasion)]
    if earlier:
        await write_backup(database, earlier[-1])
    else:
        await keep_copy(database, data_dir, occasion, now)
    log.info("数据库要升级，已先备份到 %s", data_dir / "backups")


async def keep_daily_copy(database: Database, data_dir: Path, now: datetime) -> None:
    """Call it as often as you like. A PostgreSQL server has backups of its own, and its host often no disk."""
    today = f"{now.astimezone(UTC):%Y-%m-%d}"
    has_one = any(path.name.startswith(today) and path.stem.endswith(DAILY) for path in backups_in(data_dir))
    if has_one or not database.is_sqlite:
        return
    try:
        for left_by_a_crash in (data_dir / "backups").glob(f"{_UNFINISHED}*"):
            shutil.rmtree(left_by_a_crash)
        await keep_copy(database, data_dir, DAILY, now)
    except (SetupError, OSError) as error:
        log.error("今天的备份没有做成，一小时后再试。%s", error)


def _put_in_place(copy: Path, target: Path) -> None:
    copy.chmod(0o600)
    with copy.open("rb+") as written:
        os.fsync(written.fileno())
    copy.replace(target)
