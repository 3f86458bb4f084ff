import asyncio
from datetime import UTC, datetime

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from bot.opening import DATABASE_FILE, open_database
from bot.settings import Settings
from coach.transfer.formats.own_json.writer import export_learner
from domain.conversation import Exchange
from domain.errors import SetupError
from domain.learner import Learner
from store import exchanges, learners
from store.database import Database, postgres_url, sqlite_url
from store.reader_lock import reader_lock
from store.schema import migrate, revisions
from store.tables import metadata
from tests.support.process import ROOT

LEARNER = Learner(2**40, datetime(2027, 1, 1, tzinfo=UTC), "Asia/Shanghai")


@pytest.fixture
def settings(tmp_path, database_url):
    return Settings(data_dir=tmp_path, database_url=database_url)


async def test_the_migrations_build_the_tables_that_the_code_uses(settings):
    async with open_database(settings) as database, database.read() as tx:
        assert await tx.run_sync(lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)) == []


async def test_a_failed_write_leaves_nothing(settings):
    async with open_database(settings) as database:
        with pytest.raises(ZeroDivisionError):
            async with database.write() as tx:
                await learners.add_if_new(tx, LEARNER)
                raise ZeroDivisionError
        async with database.read() as tx:
            assert await learners.find(tx, LEARNER.id) is None


async def test_two_processes_can_read_then_write_one_sqlite_file(tmp_path):
    async def add_one(database):
        async with database.write() as tx:
            await learners.add_if_new(tx, LEARNER)
            await learners.change(tx, LEARNER.id, history_from=(await learners.get(tx, LEARNER.id)).history_from + 1)

    settings = Settings(data_dir=tmp_path)
    async with open_database(settings) as first, open_database(settings) as second:
        await asyncio.gather(*(add_one(database) for database in (first, second) * 10))
        async with first.read() as tx:
            assert (await learners.get(tx, LEARNER.id)).history_from == 20


async def test_one_process_at_a_time_holds_the_inbox(settings):
    async with open_database(settings) as first, open_database(settings) as second:
        old, new = reader_lock(first), reader_lock(second)
        assert await old.take() and not await new.take()
        await old.release()
        async with asyncio.timeout(30):
            while not await new.take():  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        assert not await old.take()
        await new.release()


def test_the_revisions_are_read_rightly_from_the_names_of_their_files():
    scripts = ScriptDirectory(str(ROOT / "store" / "migrations"))
    assert [script.revision for script in scripts.walk_revisions()] == revisions()[::-1]


async def test_a_database_from_a_later_release_is_refused_untouched(settings, tmp_path):
    async with open_database(settings) as database, database.write() as tx:
        await tx.execute(text("UPDATE alembic_version SET version_num = '999'"))
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(SetupError, match="升级"):
        async with open_database(settings):
            pass
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


COUNT_TO = (
    "SELECT n FROM (WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < :last) SELECT n FROM c)"
)


@pytest.mark.parametrize("last", [1, 511, 512, 513, 30_000])
async def test_sqlite_gives_every_row_whether_the_query_is_quick_or_long(tmp_path, last):
    async with open_database(Settings(data_dir=tmp_path)) as database, database.write() as tx:
        await learners.add_if_new(tx, LEARNER)
        for query in (text(COUNT_TO), text(f"{COUNT_TO} ORDER BY n + 0")):
            assert list(await tx.scalars(query, {"last": last})) == list(range(1, last + 1))
            async with tx.stream_scalars(query, {"last": last}) as result:
                assert [n async for part in result.partitions(200) for n in part] == list(range(1, last + 1))
        assert await learners.find(tx, LEARNER.id) == LEARNER


async def test_neither_a_long_query_nor_many_short_ones_stop_the_loop(tmp_path):
    async with open_database(Settings(data_dir=tmp_path)) as database, database.read() as tx:
        for last, times in ((30_000, 1), (1, 40)):
            ran = []
            asyncio.get_running_loop().call_soon(ran.append, True)
            for _ in range(times):
                await tx.execute(text(f"{COUNT_TO} ORDER BY n + 0"), {"last": last})
            assert ran


async def test_a_write_after_an_unsynced_one_is_synced_and_checkpoints_again(tmp_path):
    async with open_database(Settings(data_dir=tmp_path)) as database:
        for synced in [False] * 10 + [True] * 10:  # every connection of the pool has its turn
            async with database.write(synced=synced) as tx:
                found = [await tx.scalar(text(f"PRAGMA {name}")) for name in ("synchronous", "wal_autocheckpoint")]
            assert found == ([2, 1000] if synced else [1, 0])


@pytest.mark.parametrize("synced", [True, False])
async def test_a_write_cancelled_at_any_point_leaves_the_store_free(settings, synced):
    async def write(database):
        async with database.write(synced=synced) as tx:
            await learners.add_if_new(tx, LEARNER)
            await tx.execute(text("DELETE FROM learners WHERE id > 0 RETURNING id"))

    async with open_database(settings) as database, asyncio.timeout(60):
        for turns in range(40):
            task = asyncio.create_task(write(database))
            for _ in range(turns):
                await asyncio.sleep(0)
            task.cancel()
            await asyncio.wait([task])
            await write(database)


async def test_a_wrong_statement_is_not_taken_for_an_outage(settings):
    async with open_database(settings) as database:
        with pytest.raises(DBAPIError):
            async with database.write() as tx:
                await tx.execute(text("SELECT nothing FROM nowhere"))


async def test_each_write_is_synced_or_not_as_it_asks(tmp_path):
    async with open_database(Settings(data_dir=tmp_path)) as database:
        for synced in (False, False, True, False, True, True):
            async with database.write(synced=synced) as tx:
                assert await tx.scalar(text("PRAGMA synchronous")) == (2 if synced else 1)


async def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    (tmp_path / DATABASE_FILE).write_text("notes " * 100)
    with pytest.raises(SetupError, match="打不开数据库"):
        async with open_database(Settings(data_dir=tmp_path)):
            pass
    assert (tmp_path / DATABASE_FILE).read_text() == "notes " * 100


async def test_what_the_first_schema_stored_opens_whole(settings, tmp_path):
    url = postgres_url(settings.database_url) if settings.database_url else sqlite_url(tmp_path / DATABASE_FILE)
    first = Database(url)
    await migrate(first, "001")
    async with first.write() as tx:
        columns = "id, created_at, timezone, strictness, band, band_is_fixed, history_from"
        values = "7, '2027-01-01 00:00:00', 'Europe/London', 'lenient', 'B1-B2', true, 0"
        await tx.execute(text(f"INSERT INTO learners ({columns}) VALUES ({values})"))
        await exchanges.add(tx, 7, Exchange("Hi.", "Hello!"), LEARNER.created_at)
    await first.close()
    async with open_database(settings) as database, database.read() as tx:
        stored = await export_learner(tx, await learners.get(tx, 7))
    learner = stored["learner"]
    assert (learner["strictness_profile"], learner["scheduler"], learner["reminder"]) == ("lenient", "fsrs", "20:00")
    assert stored["conversation"] == [{"said": "Hi.", "reply": "Hello!"}]
