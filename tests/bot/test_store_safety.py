"""A store that is damaged, lost or restored costs no more than it must."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from bot.backups import StoreDamaged, backups_in, keep_daily_copy
from bot.commands.backup import backup, restore
from bot.commands.export import export
from bot.daily_backup import DailyBackup
from bot.opening import DATABASE_FILE, open_database
from bot.settings import Settings
from bot.unfinished import remove_abandoned, scratch_folder
from domain.errors import SetupError
from domain.learner import Learner
from store import learners
from tests.support.process import ROOT

NOW = datetime(2027, 3, 1, 2, tzinfo=UTC)


@pytest.fixture
async def settings(tmp_path):
    """A store with one learner, and one automatic backup."""
    settings = Settings(data_dir=tmp_path / "data")
    async with open_database(settings) as database:
        async with database.write() as tx:
            await learners.add_if_new(tx, Learner(1, NOW, "Asia/Shanghai"))
        await keep_daily_copy(database, settings.data_dir, NOW)
    return settings


async def learner_ids(settings):
    async with open_database(settings) as database, database.read() as tx:
        return sorted(await learners.ids(tx, None))


def zero_a_page(file):
    with closing(sqlite3.connect(file)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'cards'").fetchone()
        (size,) = connection.execute("PRAGMA page_size").fetchone()
    with file.open("rb+") as content:
        content.seek((page - 1) * size)
        content.write(bytes(size))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


async def test_a_damaged_store_replaces_and_pushes_out_no_backup(settings, tmp_path):
    file = tmp_path / "mine" / "backup.db"
    file.parent.mkdir()
    await backup(settings, file)
    before = contents(file.parent) | contents(settings.data_dir / "backups")
    zero_a_page(settings.data_dir / DATABASE_FILE)
    with pytest.raises(StoreDamaged, match="peilian restore"):
        await backup(settings, file)
    async with open_database(settings) as database:
        for day in range(1, 9):
            with pytest.raises(StoreDamaged):
                await keep_daily_copy(database, settings.data_dir, NOW + timedelta(day))
    assert contents(file.parent) | contents(settings.data_dir / "backups") == before


async def test_the_admins_hear_of_a_damaged_store_once_a_day(bot, tmp_path):
    await bot.start(database_url=None, admin_users="7")
    await bot.stop()
    zero_a_page(tmp_path / DATABASE_FILE)
    await bot.start()
    job = DailyBackup(bot.runtime.coach.result().access, bot.runtime.application.bot, tmp_path, bot.clock)
    for _ in range(3):
        await job()
        bot.clock.advance(hours=12)
    assert ["已损坏" in text and "restore" in text for text in bot.phone(7).texts] == [True, True]


@pytest.mark.parametrize("loss", ["emptied", "deleted", "without tables"])
async def test_a_lost_store_is_refused_until_it_is_restored(settings, tmp_path, loss):
    file = settings.data_dir / DATABASE_FILE
    file.unlink() if loss == "deleted" else file.write_bytes(b"")
    if loss == "without tables":
        with closing(sqlite3.connect(file)) as connection:
            connection.execute("PRAGMA journal_mode=WAL")
    for command in (learner_ids(settings), backup(settings, tmp_path / "b"), export(settings, 1, "json", tmp_path)):
        with pytest.raises(SetupError, match=f'peilian restore "{backups_in(settings.data_dir)[-1]}"'):
            await command
    await restore(settings, backups_in(settings.data_dir)[-1])
    assert await learner_ids(settings) == [1]


async def test_backup_overwrites_its_own_kind_but_no_other_database(settings, tmp_path):
    theirs, ours, other_store = tmp_path / "collection.anki2", tmp_path / "ours.db", Settings(data_dir=tmp_path / "two")
    with closing(sqlite3.connect(theirs)) as connection:
        connection.execute("CREATE TABLE alembic_version (version_num)")
    await learner_ids(other_store)
    for target in (theirs, other_store.data_dir / DATABASE_FILE):
        before = target.read_bytes()
        with pytest.raises(SetupError, match="不是陪练的备份"):
            await backup(settings, target)
        assert target.read_bytes() == before
    for _ in range(2):
        await backup(settings, ours)


async def test_the_store_is_private_also_in_a_folder_that_is_not(tmp_path):
    settings = Settings(data_dir=tmp_path)
    for _ in ("new", "left open to all by an earlier release"):
        async with open_database(settings):
            assert [path.stat().st_mode & 0o777 for path in tmp_path.glob(f"{DATABASE_FILE}*")] == [0o600] * 3
        (tmp_path / DATABASE_FILE).chmod(0o644)


@pytest.mark.parametrize(("command", "ending"), [("backup", signal.SIGKILL), ("restore", signal.SIGTERM)])
async def test_a_killed_command_leaves_no_copy_behind(settings, tmp_path, command, ending):
    target = tmp_path / "backup.db" if command == "backup" else backups_in(settings.data_dir)[0]
    program = f"""import os, sys, time, store.copying
store.copying.is_sound = lambda _: (os.kill(os.getpid(), {ending:d}), time.sleep(0.2))
import bot.cli; sys.exit(bot.cli.main())"""
    environment = {"PYTHONPATH": str(ROOT), "PEILIAN_DATA_DIR": str(settings.data_dir)}
    subprocess.run([sys.executable, "-c", program, command, target], env=environment, cwd=tmp_path)  # noqa: ASYNC221
    assert bool(list(tmp_path.rglob("copy"))) == (ending == signal.SIGKILL)
    assert await learner_ids(settings) == [1]
    assert list(tmp_path.rglob(".unfinished*")) == []


def test_a_copy_that_is_being_made_is_not_taken_for_an_abandoned_one(tmp_path):
    with scratch_folder(tmp_path, tmp_path) as folder:
        remove_abandoned(tmp_path)
        assert folder.is_dir()
    assert list(tmp_path.iterdir()) == []


async def forget(phone):
    await phone.say("/forget")
    await phone.press("确认删除")


async def test_a_restore_brings_back_nobody_who_was_forgotten_or_shown_out(bot, database_url, tmp_path):
    await bot.start(database_url=database_url, admin_users="7")
    for learner in (1, 2, 3, 4):
        await bot.phone(learner).say("/level")
    await forget(bot.phone(3))
    bot.clock.advance(minutes=1)
    await bot.phone(3).say("/level")  # back again, before the backup
    await backup(bot.settings(), tmp_path / "backup.db")
    await forget(bot.phone(2))
    await bot.phone(7).say("/invite out 4")
    await bot.stop()
    for _ in range(2):
        await restore(bot.settings(), tmp_path / "backup.db", bot.clock)
        assert await learner_ids(bot.settings()) == [1, 3, 4]
    await bot.start()
    assert not any("难度" in answer.text for answer in await bot.phone(4).say("/level"))


async def test_nor_does_a_restore_over_a_store_that_cannot_be_read(bot, tmp_path):
    phone = await bot.start(database_url=None)
    await phone.say("I saw a quokka.")
    await backup(bot.settings(), tmp_path / "backup.db")
    await forget(phone)
    await bot.stop()
    (tmp_path / DATABASE_FILE).write_bytes(b"")
    await restore(bot.settings(), tmp_path / "backup.db")
    assert await learner_ids(bot.settings()) == [] and b"quokka" not in (tmp_path / DATABASE_FILE).read_bytes()


async def test_a_backup_dated_in_the_future_is_pushed_out_like_any_other(settings):
    async with open_database(settings) as database:
        for day in (400, *range(1, 8)):
            await keep_daily_copy(database, settings.data_dir, NOW + timedelta(day))
    assert [path.name[:10] for path in backups_in(settings.data_dir)] == [f"2027-03-0{day}" for day in range(2, 9)]


async def test_an_old_sqlite_is_refused_in_one_line(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(SetupError, match=r"^[^\n]*3\.35[^\n]*$"):
        await learner_ids(Settings(data_dir=tmp_path))
