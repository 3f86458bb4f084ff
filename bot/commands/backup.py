"""`peilian backup` and `peilian restore`."""

import asyncio
import shutil
import sqlite3
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from bot.backups import keep_copy, write_backup
from bot.folders import writable_folder
from bot.opening import (
    COMPANIONS,
    bring_up_to_date,
    connected,
    holds_a_store,
    refuse_if_lost,
    refuse_old_sqlite,
    system_clock,
)
from bot.settings import Settings
from bot.unfinished import scratch_folder
from coach.operations.restoring import Present, catch_up, read_present
from coach.turn import Clock
from domain.errors import SetupError
from store import forgotten, operations
from store.copying import copy_file, is_backup, is_sound, load, opened
from store.database import Database
from store.reader_lock import reader_lock
from store.schema import FromLaterRelease, migrate


async def backup(settings: Settings, target: Path) -> None:
    """Copy the store to a file. It is not migrated, for an older release may be running on it."""
    async with connected(settings) as database:
        await refuse_if_lost(database, settings.data_dir)
        _check_target(target, database)
        if not await holds_a_store(database):
            raise SetupError("还没有数据可备份：请检查 PEILIAN_DATA_DIR 和 PEILIAN_DATABASE_URL 是否和机器人用的一致。")
        await write_backup(database, target, writable_folder(settings.data_dir, "DATA_DIR"))
    print(f"已备份到 {target}")


async def restore(settings: Settings, source: Path, clock: Clock = system_clock) -> None:
    """Replace the store's contents with a backup's, wholly or not at all."""
    refuse_old_sqlite()  # a backup is a SQLite file, whatever the store is
    data_dir = writable_folder(settings.data_dir, "DATA_DIR")
    async with connected(settings) as database:
        lock = reader_lock(database)
        if not await lock.take():
            raise SetupError("陪练正在运行：请先停掉它再恢复，数据没有改动。")
        try:
            with scratch_folder(data_dir, data_dir) as folder:
                await _restore(database, data_dir, source, folder / "copy", clock())
        finally:
            await lock.release()


async def _restore(database: Database, data_dir: Path, source: Path, scratch: Path, now: datetime) -> None:
    await asyncio.to_thread(_copy_if_sound, source, scratch)
    async with opened(scratch) as copy:
        await _migrate_backup(copy, source)
        present = await _put_present_aside(database, data_dir, source, now)
        async with copy.write() as tx:
            erased = await catch_up(tx, present, forgotten.noted_in_folder(data_dir), now)
            learners = await operations.learner_count(tx)
        await load(copy, database)
    print(f"已从 {source} 恢复，共 {learners} 位学员" + (f"；{erased} 位已用 /forget 删除，没有恢复" if erased else ""))


async def _put_present_aside(database: Database, data_dir: Path, source: Path, now: datetime) -> Present | None:
    """Keep what the restore will replace, and leave a store to load into. None if there has never been one."""
    present = None
    if database.file and not await _is_usable(database.file):
        print(f"原来的数据库打不开，已原样移到 {_move_aside(database.file, now)}")
        present = Present()
    if not await holds_a_store(database):
        await bring_up_to_date(database, data_dir)
        return present
    print(f"恢复前的数据已存到 {await keep_copy(database, data_dir, 'before-restore', now, source)}")
    await migrate(database)
    async with database.read() as tx:
        return await read_present(tx)


def _check_target(target: Path, database: Database) -> None:
    if database.file and target.resolve() in [Path(f"{database.file.resolve()}{end}") for end in COMPANIONS]:
        raise SetupError(f"{target} 就是正在用的数据库：请换一个文件名。")
    if target.exists() and not (target.is_file() and (not target.stat().st_size or is_backup(target))):
        raise SetupError(f"{target} 已经存在，而且不是陪练的备份：请换一个文件名。")


def _copy_if_sound(source: Path, scratch: Path) -> None:
    if not source.is_file():
        raise SetupError(f"找不到备份文件 {source}：请检查路径，数据没有改动。")
    with suppress(sqlite3.DatabaseError):
        if Path(f"{source}-wal").exists():  # a store's own file, whose last writes lie beside it
            copy_file(source, scratch)
        else:
            shutil.copyfile(source, scratch)
        if is_sound(scratch):
            return
    raise _no_backup(source)


async def _migrate_backup(copy: Database, source: Path) -> None:
    try:
        if not await holds_a_store(copy):
            raise _no_backup(source)
    except FromLaterRelease:
        raise SetupError(f"{source} 来自更新版本的陪练：请先升级陪练，数据没有改动。") from None
    await migrate(copy)


async def _is_usable(file: Path) -> bool:
    """False for a store that is emptied, damaged or from a later release, which is just what a restore is for."""
    if not await asyncio.to_thread(file.exists):
        return True
    if not ((await asyncio.to_thread(file.stat)).st_size and await asyncio.to_thread(is_sound, file)):
        return False
    try:
        async with opened(file) as database:
            await holds_a_store(database)
    except FromLaterRelease:
        return False
    return True


def _move_aside(file: Path, now: datetime) -> Path:
    aside = file.with_name(f"{file.stem}-replaced-{now:%Y-%m-%dT%H%M%SZ}{file.suffix}")
    for ending in COMPANIONS:
        with suppress(FileNotFoundError):
            Path(f"{file}{ending}").rename(f"{aside}{ending}")
    return aside


def _no_backup(source: Path) -> SetupError:
    return SetupError(f"{source} 不是陪练的备份，或已经损坏：请换一个 peilian backup 生成的文件，数据没有改动。")
