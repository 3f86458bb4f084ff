"""The bot as a host runs it: the port, deploys and stops."""

import asyncio
import threading
from contextlib import asynccontextmanager

import httpx
import pytest

from bot.webhook import SECRET_HEADER, webhook_secret
from domain.cards import Item
from domain.errors import SetupError
from store import inbox
from store.outage import StoreAway
from tests.support.loopback import free_port
from tests.support.phone import eventually
from tests.support.telegram_rules import Refusal

FAULTY = "He go to work by bus every day."
HOOK = {"webhook_url": "https://bot.example/hook", "listen_address": "127.0.0.1"}


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    for name in ("store.reader_lock.CHECK_EVERY_S", "store.outage.FIRST_PAUSE_S", "bot.polling.FIRST_PAUSE_S"):
        monkeypatch.setattr(name, 0.02)


@asynccontextmanager
async def behind_a_webhook(bot, **settings):
    port = free_port()
    secret = webhook_secret(bot.settings(**settings))
    client = httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}", headers={SECRET_HEADER: secret}, trust_env=False)
    async with bot.serving(port=port, **HOOK, **settings) as copy, client as copy.client, asyncio.timeout(120):
        while not await is_open(client):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        yield copy


async def is_open(client):
    try:
        return (await client.get("/")).text == "ok"
    except httpx.ConnectError:
        return False


async def deliver(copy, update, **options):
    return (await copy.client.post("/hook", json=update, **options)).status_code


async def test_the_webhook_takes_each_update_once_and_only_with_the_secret(bot):
    phone = bot.phone()
    async with behind_a_webhook(bot) as copy:
        await eventually(lambda: bot.api.webhook)
        assert bot.api.webhook["url"] == HOOK["webhook_url"] and "poll_answer" in bot.api.allowed_updates
        assert bot.api.webhook["secret_token"] == copy.client.headers[SECRET_HEADER]
        for wrong in ("", "wrong"):
            assert await deliver(copy, phone.post("/help"), headers={SECRET_HEADER: wrong}) == 403
        for junk in (b"", b"{", b"[]", b"{}", b"\xff"):
            assert (await copy.client.post("/hook", content=junk)).status_code == 400
        update = phone.post(FAULTY)
        assert [await deliver(copy, each) for each in (update, update, {"update_id": 1})] == [200] * 3
        await deliver(copy, phone.post("/level"))
        await eventually(lambda: len(phone.shown) >= 2)
    assert phone.texts[0].startswith("Correction") and "难度" in phone.texts[1] and len(phone.shown) == 2
    assert "getUpdates" not in bot.api.calls and bot.api.webhook


async def test_the_webhook_has_telegram_try_again_while_the_store_is_away(bot, monkeypatch):
    async def away(*_):
        raise StoreAway("away")

    phone = bot.phone()
    async with behind_a_webhook(bot, webhook_secret="our-own") as copy:
        update = phone.post(FAULTY)
        with monkeypatch.context() as patch:
            patch.setattr(inbox, "add", away)
            assert await deliver(copy, update) == 503
        assert await deliver(copy, update, headers={SECRET_HEADER: "our-own"}) == 200
        await eventually(lambda: phone.shown)


async def test_a_port_without_a_webhook_is_opened_for_the_host_while_the_bot_polls(bot):
    phone, port = bot.phone(), free_port()
    bot.api.webhook = {"url": "https://bot.example/left-over"}
    async with (
        bot.serving(port=port, listen_address="127.0.0.1"),
        httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client,
    ):
        update = phone.post(FAULTY)
        await eventually(lambda: phone.shown)
        assert await is_open(client) and (await client.post("/", json=update)).status_code == 405


async def test_a_port_in_use_is_named(bot):
    async with bot.serving(port=int(bot.api.url.rpartition(":")[2]), **HOOK) as copy:
        with pytest.raises(SetupError, match="PORT"):
            await copy.task


async def test_in_a_deploy_the_new_copy_keeps_what_it_is_sent_and_answers_when_the_old_has_gone(bot, postgres_server):
    url, phone = postgres_server(), bot.phone()
    async with behind_a_webhook(bot, database_url=url) as old:
        await eventually(lambda: bot.api.webhook)
        async with behind_a_webhook(bot, database_url=url) as new:
            both, second = phone.post("He have 2 cats."), phone.post("He have 3 cats.")
            assert [await deliver(old, both), await deliver(new, both), await deliver(new, second)] == [200] * 3
            await eventually(lambda: phone.shown)
            old.stop.set()
            await deliver(new, phone.post("He have 4 cats."))
            await eventually(lambda: len(phone.shown) >= 3)
    assert [text.split("\n")[0] for text in phone.texts] == [f"Correction: He has {n} cats." for n in (2, 3, 4)]


async def test_two_copies_that_overlap_answer_and_remind_once(bot, postgres_server):
    await bot.start(database_url=postgres_server())
    phones = [bot.phone(learner) for learner in range(1, 7)]
    for phone in phones:
        await bot.give_cards([Item("brisk", "轻快的")], learner_id=phone.id)
    await bot.stop()
    bot.clock.advance(hours=10)
    async with bot.serving() as old:
        await eventually(lambda: bot.api.shown)
        async with bot.serving():
            await eventually(lambda: len(bot.api.shown) >= len(phones))
            for number in range(2, 6):
                for phone in phones:
                    phone.post(f"I have {number} cats.")
            await eventually(lambda: len(bot.api.shown) > len(phones))
            old.stop.set()
            await eventually(lambda: all(phone.texts[-1:] == ["Reply to: I have 5 cats."] for phone in phones))
    for phone in phones:
        assert phone.texts[0].startswith("今天有 1")
        assert phone.texts[1:] == [f"Reply to: I have {number} cats." for number in range(2, 6)]


async def test_a_restart_of_postgresql_loses_nothing_and_the_lock_is_taken_again(bot, postgres_server, caplog):
    url, phone = postgres_server(), bot.phone()
    bot.replier.may_answer.clear()
    async with bot.serving(database_url=url) as copy:
        phone.post("I have a cat.")
        await eventually(lambda: bot.replier.requests)
        await asyncio.to_thread(postgres_server.stop)
        try:
            bot.replier.may_answer.set()
            bot.phone(2).post(FAULTY)
            await eventually(lambda: caplog.text.count("连不上 PostgreSQL") >= 10)
        finally:
            await asyncio.to_thread(postgres_server.start)
        await eventually(lambda: len(bot.api.shown) == 2)
        await eventually(lambda: postgres_server.advisory_locks(url) == 1)
        assert not copy.task.done()
    assert phone.texts == ["Reply to: I have a cat."]


async def test_a_stop_finishes_an_answer_under_way_and_keeps_the_rest_at_no_cost(bot, monkeypatch):
    monkeypatch.setattr("bot.inbox.processor.GRACE_S", 0.05)
    monkeypatch.setattr("bot.inbox.processor.GRACE_TO_END_AN_ANSWER_S", 60)
    slow, quick, sending, may_send = bot.phone(1), bot.phone(2), threading.Event(), threading.Event()
    bot.replier.may_answer.clear()
    bot.api.faults["sendMessage"] = [lambda: (sending.set(), may_send.wait(60))]
    async with bot.serving() as copy:
        slow.post("I have a cat.")
        quick.post(FAULTY)
        quick.post("/level")
        await eventually(lambda: sending.is_set() and bot.replier.requests)
        copy.stop.set()
        await asyncio.sleep(0.3)
        may_send.set()
    assert len(quick.shown) == 1 and not slow.shown
    bot.models_loaded.clear()
    await bot.start()
    assert bot.runtime.processor.suspects == {}
    bot.models_loaded.set()
    bot.replier.may_answer.set()
    await bot.settle()
    assert len(quick.shown) == 2 and slow.texts == ["Reply to: I have a cat."]


async def test_a_409_says_that_another_copy_is_running_and_a_revoked_token_ends_the_run(bot, caplog):
    bot.api.faults["getUpdates"] = [Refusal("Conflict: terminated by other getUpdates request", 409)] * 2
    async with bot.serving() as copy:
        bot.phone().post("/level")
        await eventually(lambda: bot.api.shown)
        assert "另一个程序也在用这个令牌" in caplog.text
        bot.api.faults["getUpdates"] = [Refusal("Unauthorized", 401)]
        with pytest.raises(SetupError, match="PEILIAN_BOT_TOKEN"):
            await copy.task
