"""Making backups. Each is one SQLite file, whichever database it came from."""

import asyncio
import logging
import os
import shutil
import sqlite3
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.unfinished import remove_abandoned, scratch_folder
from coach.operations.forgetting import BACKUPS_KEPT
from domain.errors import SetupError
from store.copying import is_damage, is_sound, snapshot
from store.database import Database

log = logging.getLogger(__name__)

DAILY = "daily"


class StoreDamaged(SetupError):
    pass


def backups_in(data_dir: Path) -> list[Path]:
    """The automatic backups, oldest first."""
    return sorted((data_dir / "backups").glob("[0-9]*Z-*.sqlite3"))


async def write_backup(database: Database, target: Path, data_dir: Path) -> None:
    """Copy the store to `target`, which is replaced only by a finished copy that has passed SQLite's own check."""
    try:
        if database.file and shutil.disk_usage(target.parent).free < 2 * database.file.stat().st_size:
            raise SetupError(f"{target.parent} 所在的磁盘快满了，没有备份：请清理磁盘。")
        with scratch_folder(target.parent, data_dir) as folder:
            copy = folder / "copy"
            await snapshot(database, copy)
            if not await asyncio.to_thread(is_sound, copy):
                raise _damaged(data_dir)
            await asyncio.to_thread(_put_in_place, copy, target)
    except (OSError, sqlite3.Error) as error:
        if is_damage(error):
            raise _damaged(data_dir) from error
        why = getattr(error, "strerror", None) or error
        raise SetupError(f"备份不到 {target}（{why}）：请检查这个文件夹是否存在、可写，以及磁盘空间。") from error


async def keep_copy(
    database: Database, data_dir: Path, occasion: str, now: datetime, spare: Path | None = None
) -> Path:
    """Add to the automatic backups and drop the oldest, but never `spare`."""
    target = data_dir / "backups" / f"{_stamp(now)}-{occasion}.sqlite3"
    target.parent.mkdir(0o700, parents=True, exist_ok=True)
    await write_backup(database, target, data_dir)
    # One that a wrong clock dated in the future goes first, or it would stay until then.
    tomorrow = _stamp(now + timedelta(days=1))
    for old in sorted(backups_in(data_dir), key=lambda path: path.name < tomorrow)[:-BACKUPS_KEPT]:
        if old != target and not (spare and old.samefile(spare)):
            old.unlink()
    return target


async def keep_copy_before_migration(database: Database, data_dir: Path, revision: str, now: datetime) -> None:
    """Keep one copy for each revision, so that a migration which fails at every restart pushes out no daily copy."""
    occasion = f"before-upgrade-from-{revision}"
    earlier = [path for path in backups_in(data_dir) if path.stem.endswith(occasion)]
    if earlier:
        await write_backup(database, earlier[-1], data_dir)
    else:
        await keep_copy(database, data_dir, occasion, now)
    log.info("数据库要升级，已先备份到 %s", data_dir / "backups")


async def keep_daily_copy(database: Database, data_dir: Path, now: datetime) -> None:
    """Make today's copy of a SQLite store, if there is none yet. A PostgreSQL server has backups of its own."""
    remove_abandoned(data_dir)
    today = f"{now.astimezone(UTC):%Y-%m-%d}"
    has_one = any(path.name.startswith(today) and path.stem.endswith(DAILY) for path in backups_in(data_dir))
    if database.is_sqlite and not has_one:
        try:
            await keep_copy(database, data_dir, DAILY, now)
        except OSError as error:
            raise SetupError(f"写不了 {data_dir / 'backups'}（{error.strerror}）：请检查权限和磁盘空间。") from error


def how_to_restore(data_dir: Path) -> str:
    newest = backups_in(data_dir)[-1:]
    return f'请停掉陪练，运行 peilian restore "{newest[0]}"' if newest else "请停掉陪练，用 peilian restore 从备份恢复"


def _damaged(data_dir: Path) -> StoreDamaged:
    return StoreDamaged(f"数据库已损坏，所以没有备份，原有的备份都没有动：{how_to_restore(data_dir)}。")


def _stamp(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H%M%SZ}"


def _put_in_place(copy: Path, target: Path) -> None:
    copy.chmod(0o600)
    with copy.open("rb+") as written:
        os.fsync(written.fileno())
    copy.replace(target)
