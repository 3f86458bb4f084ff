import asyncio
import threading
import time
from datetime import timedelta
from types import SimpleNamespace

from sqlalchemy import update

from bot.clockwork import clockwork
from domain.cards import Item
from store.tables import cards
from tests.support.group_chat import GroupChat
from tests.support.phone import eventually


async def test_the_scheduler_ticks_as_soon_as_it_starts(bot, phone):
    await bot.give_cards([Item("brisk", "轻快的")])
    bot.clock.advance(hours=11)
    async with clockwork(bot.database, bot.clock, bot.runtime):
        await eventually(lambda: phone.shown)
    assert "1 项到期" in phone.texts[0]


async def test_the_clock_moves_a_quiz_on_while_telegram_keeps_another_group_waiting(bot, group):
    slow, telegram_answers = GroupChat(bot, -1002), threading.Event()
    await slow.member().say("/quiz")
    bot.clock.advance(seconds=40)
    await group.member().say("/quiz")
    bot.api.faults["sendPoll"] = [lambda: telegram_answers.wait(60)]
    async with clockwork(bot.database, bot.clock, bot.runtime):
        await eventually(lambda: not bot.api.faults["sendPoll"])
        bot.clock.advance(seconds=40)
        await eventually(lambda: len(group.polls) == 2)
        assert len(slow.polls) == 1
        telegram_answers.set()
        await eventually(lambda: len(slow.polls) == 2)


async def test_a_stop_waits_for_the_job_in_hand(bot, phone):
    steps = []

    async def job():
        steps.append("began")
        await asyncio.sleep(0.05)
        steps.append("ended")

    async with clockwork(bot.database, bot.clock, bot.runtime, [job]):
        await eventually(lambda: steps)
    assert steps == ["began", "ended"]


async def test_one_run_with_the_clock_far_ahead_stops_neither_reminders_nor_the_daily_question(bot, group, phone):
    await bot.give_cards([Item("brisk", "轻快的")])
    await group.teacher.say("/group daily 20:00")
    right = bot.clock.now
    for day, reminders in ((400, 1), (1, 2), (1, 2), (2, 3)):
        bot.clock.now = right + timedelta(days=day, hours=10, minutes=1)
        group.sent_at.clear()
        await bot.start()
        await bot.tick()
        await group.wait(seconds=1)
        assert len(phone.shown) == len(group.polls) == reminders


async def test_nor_does_it_put_off_the_imported_cards_that_were_waiting(bot, phone):
    await phone.send_file("brisk,轻快的\ncandid,坦率的\n".encode(), "words.csv")
    await phone.press("导入")
    async with bot.database.write() as tx:
        await tx.execute(update(cards).values(due=None))
    for days in (400, -399):
        bot.clock.advance(days=days)
        bot.clock.now = bot.clock.now.replace(hour=12, minute=1)
        await bot.tick()
    assert {card["due"] for card in (await bot.cards()).values()} == {"2027-03-02"}


async def test_the_ticks_go_on_when_the_system_clock_is_set_back(bot, phone, monkeypatch):
    monkeypatch.setattr("bot.clockwork.MINUTE_S", 0.05)
    await bot.give_cards([Item("brisk", "轻快的")])
    async with clockwork(bot.database, bot.clock, bot.runtime):
        await asyncio.sleep(0.06)
        monkeypatch.setattr("bot.clockwork.time", SimpleNamespace(time=lambda: time.time() - 400 * 86400))
        bot.clock.advance(hours=11)
        await eventually(lambda: phone.shown)
