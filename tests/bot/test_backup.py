import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import text

from bot.backups import backups_in, keep_daily_copy
from bot.commands.backup import backup, restore
from bot.opening import DATABASE_FILE, connected, open_database
from bot.settings import Settings
from domain.cards import Item
from domain.errors import SetupError
from domain.learner import Learner
from store import learners, schema
from store.copying import opened
from tests.support.phone import eventually
from tests.support.tour import take_the_tour

FAULTY = "He go to work by bus every day."
NOW = datetime(2027, 3, 1, 2, tzinfo=UTC)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "my backup?.db"


@pytest.fixture
def settings(tmp_path, database_url):
    return Settings(data_dir=tmp_path, database_url=database_url)


async def add_learner(settings, learner_id):
    async with open_database(settings) as database, database.write() as tx:
        await learners.add_if_new(tx, Learner(learner_id, NOW, "Asia/Shanghai"))


async def learner_ids(settings):
    async with open_database(settings) as database, database.read() as tx:
        return sorted(await learners.ids(tx, 10))


async def store_of_the_first_release(settings):
    async with connected(settings) as database:
        await schema.migrate(database, "001")
        async with database.write() as tx:
            columns = "id, created_at, timezone, strictness, band, band_is_fixed, history_from"
            values = "7, '2027-01-01 00:00:00', 'Europe/London', 'lenient', 'B1-B2', true, 0"
            await tx.execute(text(f"INSERT INTO learners ({columns}) VALUES ({values})"))


def in_any_order(stored):
    return {name: sorted(map(repr, rows)) for name, rows in stored.items()}


async def test_everything_survives_the_way_to_postgresql_and_back(bot, endpoint, postgres_server, tmp_path, file):
    await bot.start(database_url=None)
    phone = await take_the_tour(bot, endpoint)
    for home in ({"database_url": postgres_server()}, {"database_url": None, "data_dir": tmp_path / "new"}):
        before = await bot.everything_stored()
        await backup(bot.settings(), file)
        await restore(bot.settings(**home), file, bot.clock)
        await bot.start(**home)
        assert in_any_order(await bot.everything_stored()) == in_any_order(before)
        for _open in ("the dictation", "the round"):
            await phone.say("/stop")
        assert (await phone.one("She have a cat.")).text.startswith("Correction")
    assert file.stat().st_mode & 0o077 == 0


async def test_a_restore_repeats_no_update_or_reminder_and_reuses_no_id(bot, database_url, file):
    phone = await bot.start(database_url=database_url)
    await bot.give_cards([Item("brisk", "轻快的")])
    bot.replier.may_answer.clear()
    phone.post("I have a cat.")
    await eventually(lambda: bot.replier.requests)
    await backup(bot.settings(), file)
    bot.replier.may_answer.set()
    later = phone.post(FAULTY)
    await bot.settle()
    bot.clock.advance(hours=11)
    await bot.tick()
    await bot.stop()
    assert len(phone.shown) == 3

    await restore(bot.settings(), file, bot.clock)
    bot.api.resend(later)
    await bot.start()
    await bot.tick()
    await bot.settle()
    assert len(phone.shown) == 3 and [event["input"] for event in await bot.events()] == ["I have a cat."]
    old_block = next(message for message in phone.shown if message.text.startswith("Correction"))
    await phone.say("She have a cat.")
    assert await phone.press("继续聊", on=old_block) == []
    bot.clock.advance(days=1)
    await bot.tick()
    assert phone.texts[-1].startswith("今天有")


async def test_restore_refuses_while_the_bot_runs(bot, database_url, file):
    async with bot.serving(database_url=database_url):
        bot.phone().post("/level")
        await eventually(lambda: bot.api.shown)
        await backup(bot.settings(database_url=database_url), file)
        with pytest.raises(SetupError, match="正在运行"):
            await restore(bot.settings(database_url=database_url), file)


async def test_a_restore_can_be_undone(settings, file):
    await add_learner(settings, 1)
    await backup(settings, file)
    await add_learner(settings, 2)
    await restore(settings, file)
    assert await learner_ids(settings) == [1]
    await restore(settings, backups_in(settings.data_dir)[-1])
    assert await learner_ids(settings) == [1, 2]


async def test_a_backup_migrates_nothing_and_an_old_one_is_restored_at_todays_schema(settings, file):
    await store_of_the_first_release(settings)
    await backup(settings, file)
    async with connected(settings) as database, database.read() as tx:
        assert await schema.revision_of(tx) == "001"
    await add_learner(settings, 8)
    kept = file.read_bytes()
    await restore(settings, file)
    assert await learner_ids(settings) == [7] and file.read_bytes() == kept


async def test_a_file_that_is_no_backup_changes_nothing(settings, tmp_path, file):
    await add_learner(settings, 1)
    await backup(settings, file)
    whole = file.read_bytes()
    for name, content in {
        "empty": b"",
        "notes": b"notes " * 99,
        "cut": whole[: len(whole) // 2],
        "later": whole,
    }.items():
        (tmp_path / name).write_bytes(content)
    for name, statement in {
        "later": "UPDATE alembic_version SET version_num = '999'",
        "other": "CREATE TABLE t (a)",
    }.items():
        with closing(sqlite3.connect(tmp_path / name)) as connection, connection:
            connection.execute(statement)
    for name in ("empty", "notes", "cut", "later", "other", "missing", "."):
        with pytest.raises(SetupError, match="升级" if name == "later" else "数据没有改动"):
            await restore(settings, tmp_path / name)
    assert await learner_ids(settings) == [1]


@pytest.mark.parametrize("trouble", ["damaged", "later release"])
async def test_a_store_that_cannot_be_opened_is_moved_aside_by_a_restore(tmp_path, file, trouble):
    settings, live = Settings(data_dir=tmp_path), tmp_path / DATABASE_FILE
    await add_learner(settings, 1)
    await backup(settings, file)
    if trouble == "damaged":
        live.write_bytes(live.read_bytes()[:5000])
    else:
        async with opened(live) as database, database.write() as tx:
            await tx.execute(text("UPDATE alembic_version SET version_num = '999'"))
    before = live.read_bytes()
    await restore(settings, file)
    assert await learner_ids(settings) == [1]
    assert [path.read_bytes() for path in tmp_path.glob("*-replaced-*.sqlite3")] == [before]


async def test_backup_overwrites_nothing_but_a_backup(tmp_path, file):
    settings = Settings(data_dir=tmp_path)
    with pytest.raises(SetupError, match="还没有数据"):
        await backup(settings, file)
    await add_learner(settings, 1)
    file.write_text("my notes")
    for target in (file, tmp_path, tmp_path / DATABASE_FILE, tmp_path / "no" / "folder"):
        with pytest.raises(SetupError, match="请"):
            await backup(settings, target)
    assert file.read_text() == "my notes" and await learner_ids(settings) == [1]


async def test_one_copy_is_made_a_day_and_the_last_seven_are_kept(tmp_path):
    settings = Settings(data_dir=tmp_path)
    await add_learner(settings, 1)
    async with open_database(settings) as database:
        for hours in range(0, 10 * 24, 8):
            await keep_daily_copy(database, tmp_path, NOW + timedelta(hours=hours))
    assert [path.name[5:10] for path in backups_in(tmp_path)] == [f"03-{day:02}" for day in range(4, 11)]
    assert len(list((tmp_path / "backups").iterdir())) == 7
    oldest = backups_in(tmp_path)[0]
    await restore(settings, oldest, lambda: NOW + timedelta(days=11))
    assert oldest.exists() and await learner_ids(settings) == [1]


async def test_a_running_bot_makes_the_daily_copy(bot, tmp_path):
    async with bot.serving(database_url=None):
        await eventually(lambda: backups_in(tmp_path))


async def test_one_copy_is_made_before_a_migration_however_often_that_fails(tmp_path, monkeypatch):
    settings, upgrade = Settings(data_dir=tmp_path), schema._upgrade
    await store_of_the_first_release(settings)
    with monkeypatch.context() as patch:
        patch.setattr(schema, "_upgrade", lambda *arguments: (upgrade(*arguments), 1 / 0))
        for day in range(2):
            patch.setattr("bot.opening.system_clock", lambda day=day: NOW + timedelta(day))
            with pytest.raises(ZeroDivisionError):
                await learner_ids(settings)
    assert await learner_ids(settings) == [7]
    (copy,) = backups_in(tmp_path)
    async with opened(copy) as database, database.read() as tx:
        assert await schema.revision_of(tx) == "001"
