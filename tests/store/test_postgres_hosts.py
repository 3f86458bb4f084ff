"""PostgreSQL as hosts hand it out: with parameters in the address, and behind a pooler."""

import asyncio

import pytest
from sqlalchemy import text

from bot.commands.backup import backup, restore
from bot.opening import open_database
from bot.settings import Settings
from domain.errors import SetupError
from store.database import postgres_url
from store.postgres_address import connect_arguments
from store.reader_lock import reader_lock


@pytest.mark.parametrize(
    "parameters",
    [
        "sslmode=prefer&channel_binding=prefer&connect_timeout=15&keepalives=1",
        "pgbouncer=true&connection_limit=1&supa=base-pooler.x&schema=public",
        "ssl=false&target_session_attrs=read-write",
    ],
)
async def test_an_address_may_carry_any_parameter(postgres_server, parameters):
    address = f"{postgres_server()}?{parameters}&application_name=coach&options=-c%20work_mem%3D9MB"
    async with open_database(Settings(database_url=address)) as database, database.read() as tx:
        assert [await tx.scalar(text(f"SHOW {name}")) for name in ("application_name", "work_mem")] == ["coach", "9MB"]


def test_certificates_are_passed_on_and_a_missing_one_is_named(tmp_path):
    def arguments(certificate):
        return connect_arguments(
            postgres_url(f"postgres://u:p%40ss@db/x?sslmode=verify-full&sslrootcert={certificate}")
        )

    with pytest.raises(SetupError, match=r"sslrootcert.*ca\.pem"):
        arguments(tmp_path / "ca.pem")
    (tmp_path / "ca.pem").touch()
    assert all(part in arguments(tmp_path / "ca.pem")["dsn"] for part in ("u:p%40ss@db", "verify-full", "ca.pem"))
    assert arguments("system")["ssl"].check_hostname


async def test_behind_a_transaction_pooler_one_process_holds_the_lock_until_it_goes(pooled_url):
    settings = Settings(database_url=pooled_url)
    async with open_database(settings) as first, open_database(settings) as second:
        old, new = reader_lock(first), reader_lock(second)
        assert await old.take()
        assert [await new.take() for _ in range(5)] == [False] * 5
        await old.release()
        async with asyncio.timeout(30):
            while not await new.take():  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        await new.release()


async def test_a_class_is_answered_and_backed_up_through_a_transaction_pooler(bot, pooled_url, tmp_path):
    await bot.start(database_url=pooled_url)
    phones = [bot.phone(learner) for learner in range(1, 13)]
    for phone in phones:
        phone.post("He have 2 cats.")
    await bot.settle()
    assert all(phone.texts[0].startswith("Correction: He has 2 cats.") for phone in phones)
    await bot.stop()
    await backup(bot.settings(), tmp_path / "backup.db")
    await restore(bot.settings(), tmp_path / "backup.db")


async def test_the_lock_does_not_hold_up_vacuum(postgres_server):
    async with open_database(Settings(database_url=postgres_server())) as database:
        lock = reader_lock(database)
        assert await lock.take()
        query = "SELECT backend_xmin FROM pg_stat_activity JOIN pg_locks USING (pid) WHERE locktype = 'advisory'"
        async with database.read() as tx:
            assert list(await tx.scalars(text(query))) == [None]
        await lock.release()
