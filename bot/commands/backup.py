"""`peilian backup` and `peilian restore`."""

import asyncio
import shutil
import sqlite3
import tempfile
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from bot.backups import keep_copy, write_backup
from bot.folders import writable_folder
from bot.opening import connected, open_database, system_clock
from bot.settings import Settings
from coach.operations.restoring import leave_the_past
from coach.turn import Clock
from domain.errors import SetupError
from store import inbox, operations
from store.copying import copy_file, is_sound, load, opened
from store.database import Database
from store.reader_lock import reader_lock
from store.schema import FromLaterRelease, migrate, revision_of

_SQLITE_HEADER = b"SQLite format 3\0"
_COMPANIONS = ("", "-wal", "-shm")


async def backup(settings: Settings, target: Path) -> None:
    """The store is not migrated, for an older release may be running on it."""
    async with connected(settings) as database:
        _check_target(target, database)
        if not await _holds_a_store(database):
            raise SetupError("还没有数据可备份：请检查 PEILIAN_DATA_DIR 和 PEILIAN_DATABASE_URL 是否和机器人用的一致。")
        await write_backup(database, target)
    print(f"已备份到 {target}")


async def restore(settings: Settings, source: Path, clock: Clock = system_clock) -> None:
    async with connected(settings) as present:
        lock = reader_lock(present)
        if not await lock.take():
            raise SetupError("陪练正在运行：请先停掉它再恢复，数据没有改动。")
        try:
            with tempfile.TemporaryDirectory(dir=writable_folder(settings.data_dir, "DATA_DIR")) as folder:
                await _restore(settings, present, source, Path(folder, "copy"), clock())
        finally:
            await lock.release()


async def _restore(settings: Settings, present: Database, source: Path, scratch: Path, now: datetime) -> None:
    await asyncio.to_thread(_copy_if_sound, source, scratch)
    async with opened(scratch) as copy:
        await _bring_up_to_date(copy, source)
        if present.file and not await _is_usable(present.file):
            print(f"原来的数据库打不开，已原样移到 {_move_aside(present.file, now)}")
        elif await _holds_a_store(present):
            print(f"恢复前的数据已存到 {await keep_copy(present, settings.data_dir, 'before-restore', now, source)}")
        async with open_database(settings) as database:
            async with database.read() as tx:
                handled = await inbox.known(tx)
            async with copy.write() as tx:
                await leave_the_past(tx, handled, now)
                learners = await operations.learner_count(tx)
            await load(copy, database)
    print(f"已从 {source} 恢复，共 {learners} 位学员")


def _check_target(target: Path, database: Database) -> None:
    if database.file and target.resolve() in [Path(f"{database.file.resolve()}{end}") for end in _COMPANIONS]:
        raise SetupError(f"{target} 就是正在用的数据库：请换一个文件名。")
    if target.exists() and not (target.is_file() and _header(target) in (b"", _SQLITE_HEADER)):
        raise SetupError(f"{target} 已经存在，而且不是备份文件：请换一个文件名。")


def _header(file: Path) -> bytes:
    with file.open("rb") as content:
        return content.read(len(_SQLITE_HEADER))


async def _holds_a_store(database: Database) -> bool:
    if database.file and not database.file.exists():
        return False
    async with database.read() as tx:
        return await revision_of(tx) is not None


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


async def _bring_up_to_date(copy: Database, source: Path) -> None:
    try:
        if not await _holds_a_store(copy):
            raise _no_backup(source)
    except FromLaterRelease:
        raise SetupError(f"{source} 来自更新版本的陪练：请先升级陪练，数据没有改动。") from None
    await migrate(copy)


async def _is_usable(file: Path) -> bool:
    """One that is damaged, or from a later release, is just what a restore is for."""
    if not await asyncio.to_thread(file.exists):
        return True
    if not await asyncio.to_thread(is_sound, file):
        return False
    try:
        async with opened(file) as database:
            await _holds_a_store(database)
    except FromLaterRelease:
        return False
    return True


def _move_aside(file: Path, now: datetime) -> Path:
    aside = file.with_name(f"{file.stem}-replaced-{now:%Y-%m-%dT%H%M%SZ}{file.suffix}")
    for ending in _COMPANIONS:
        with suppress(FileNotFoundError):
            Path(f"{file}{ending}").rename(f"{aside}{ending}")
    return aside


def _no_backup(source: Path) -> SetupError:
    return SetupError(f"{source} 不是陪练的备份，或已经损坏：请换一个 peilian backup 生成的文件，数据没有改动。")
