"""Things going wrong around the bot. Kills are in test_process.py, and a restarting database in test_serving.py."""

import asyncio
import threading
import time

import pytest
from sqlalchemy import delete, event

from coach.checker.checker import Checker
from domain.cards import Item
from handlers.kit import notices
from store import inbox
from store.tables import learners
from tests.support.phone import eventually
from tests.support.telegram_rules import Refusal

FAULTY = "He go to work by bus every day."
pytestmark = pytest.mark.filterwarnings("ignore::telegram.warnings.PTBDeprecationWarning")


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    for name in ("bot.inbox.processor.RETRY_PAUSE_S", "store.outage.FIRST_PAUSE_S", "bot.polling.FIRST_PAUSE_S"):
        monkeypatch.setattr(name, 0.002)


async def test_a_429_is_waited_out(bot, phone):
    tried_at = []

    def refuse():
        tried_at.append(time.monotonic())
        raise Refusal("Too Many Requests: retry after 1", 429, retry_after=1)

    bot.api.faults["sendMessage"] = [refuse, lambda: tried_at.append(time.monotonic())]
    assert (await phone.one(FAULTY)).text.startswith("Correction")
    assert tried_at[1] - tried_at[0] >= 1


async def test_a_chat_that_is_told_to_wait_holds_up_no_other(bot, phone, monkeypatch):
    monkeypatch.setattr("bot.inbox.processor.GRACE_S", 0)
    monkeypatch.setattr("bot.inbox.processor.GRACE_TO_END_AN_ANSWER_S", 0)
    bot.api.faults["sendMessage"] = [Refusal("Too Many Requests: retry after 600", 429, retry_after=600)]
    phone.post(FAULTY)
    await eventually(lambda: not bot.api.faults["sendMessage"])
    bot.phone(2).post(FAULTY)
    await eventually(lambda: bot.phone(2).shown)
    assert not phone.shown


async def test_a_403_stops_that_learners_reminders_alone(bot, phone):
    for learner in (1, 2):
        await bot.give_cards([Item("brisk", "轻快的")], learner_id=learner)
    bot.api.blocked_by.add(1)
    bot.clock.advance(hours=10)
    for _ in range(3):
        await bot.tick()
        bot.clock.advance(days=1)
    assert len(bot.phone(2).shown) == 3 and bot.api.calls.count("sendMessage") == 4


async def test_telegram_away_for_a_while_costs_no_attempt_and_keeps_the_order(bot, phone):
    bot.api.faults = {method: [Refusal("Bad Gateway", 502)] * 6 for method in ("getUpdates", "sendMessage")}
    await eventually(lambda: len(bot.api.faults["getUpdates"]) < 6)
    answers = await phone.after(lambda: [phone.post(f"He have {number} cats.") for number in (2, 3)])
    assert [answer.text.split("\n")[0] for answer in answers] == [f"Correction: He has {n} cats." for n in (2, 3)]


async def test_a_file_too_large_to_send_is_no_outage(bot, phone):
    bot.api.faults["sendMessage"] = [Refusal("Request Entity Too Large", 413)] * 3
    assert (await phone.one(FAULTY)).text == notices.SET_ASIDE


async def test_a_full_disk_loses_nothing(bot, caplog):
    """SQLite's limit on pages gives the error that a full disk gives."""
    bot.replier.may_answer.clear()
    phone, most_pages = await bot.start(database_url=None), [1]
    long = "I have a cat and a dog, and they are friends. " * 7 + "See https://example.com/" + "a" * 3000
    phone.post(long)
    await eventually(lambda: bot.replier.requests)

    @event.listens_for(bot.database._engine.sync_engine, "checkout")
    def limit(connection, *_):
        cursor = connection.cursor()
        cursor.execute(f"PRAGMA max_page_count={most_pages[0]}")
        cursor.close()

    bot.replier.may_answer.set()
    await eventually(lambda: caplog.text.count("database or disk is full") > 3)
    others = [bot.phone(learner) for learner in range(1, 21)]
    for other in others:
        other.post(FAULTY)
    await eventually(lambda: caplog.text.count("database or disk is full") > 8)
    most_pages[0] = 10**6
    await bot.settle()
    assert phone.texts == [f"Reply to: {long}"]
    assert all([text[:10] for text in other.texts] == ["Correction"] for other in others)
    assert len((await bot.everything_stored())["events"]) == 21


async def test_an_update_that_always_fails_stops_nobody_else(bot, phone, monkeypatch):
    examine = Checker.examine

    def choking(self, requests, *rest):
        assert not any("poison" in request.text for request in requests)
        return examine(self, requests, *rest)

    monkeypatch.setattr(Checker, "examine", choking)
    others = [bot.phone(learner) for learner in range(1, 6)]
    phone.post("This is poison.")
    for each in (phone, *others):
        each.post(FAULTY)
    await bot.settle()
    assert phone.texts[0] == notices.SET_ASIDE
    assert all(each.texts[-1].startswith("Correction") for each in (phone, *others))


async def test_an_update_that_the_door_cannot_read_stops_nobody_else(bot, phone, monkeypatch):
    async def admits(_door, update):
        return update.message.text.startswith("He")

    monkeypatch.setattr("bot.inbox.door.Door.admits", admits)
    (answer,) = await phone.after(lambda: (phone.post(None), phone.post(FAULTY)))
    assert answer.text.startswith("Correction")


@pytest.mark.parametrize("inbox_too", [False, True])
async def test_a_learner_erased_in_the_middle_of_an_update_stays_erased(bot, database_url, inbox_too, caplog):
    phone = await bot.start(database_url=database_url)
    bot.replier.may_answer.clear()
    phone.post("I have a secret.")
    await eventually(lambda: bot.replier.requests)
    async with bot.database.write() as tx:
        await tx.execute(delete(learners))
        if inbox_too:
            await inbox.close_all(tx)
    bot.replier.may_answer.set()
    await bot.settle()
    stored = await bot.everything_stored()
    assert set(stored) == {"inbox"} and "secret" not in str(stored) and not phone.shown and "出错" not in caplog.text
    assert (await phone.one(FAULTY)).text.startswith("Correction")


async def test_a_chat_never_has_two_answers_sent_and_not_yet_recorded(bot, phone, monkeypatch):
    """So a kill can repeat one at most."""
    monkeypatch.setattr("bot.inbox.locks._LONGEST_WAIT_TO_SEND_S", 60)
    sending, may_send = threading.Event(), threading.Event()
    bot.api.faults["sendMessage"] = [lambda: (sending.set(), may_send.wait(60))]
    phone.post("I have a cat.")
    await eventually(sending.is_set)
    phone.post("/level")
    await asyncio.sleep(0.5)
    assert bot.api.calls.count("sendMessage") == 1
    may_send.set()
    await bot.settle()
    assert len(phone.shown) == 2
