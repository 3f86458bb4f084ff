import asyncio
import threading

from bot.clockwork import clockwork
from domain.cards import Item
from tests.support.group_chat import GroupChat
from tests.support.phone import eventually


async def test_the_scheduler_ticks_as_soon_as_it_starts(bot, phone):
    await bot.give_cards([Item("brisk", "轻快的")])
    bot.clock.advance(hours=11)
    async with clockwork(bot.database, bot.clock, bot.runtime.application.bot, bot.runtime.coach):
        await eventually(lambda: phone.shown)
    assert "1 张卡片到期" in phone.texts[0]


async def test_the_clock_moves_a_quiz_on_while_telegram_keeps_another_group_waiting(bot, group):
    slow, telegram_answers = GroupChat(bot, -1002), threading.Event()
    await slow.member().say("/quiz")
    bot.clock.advance(seconds=40)
    await group.member().say("/quiz")
    bot.api.faults["sendPoll"] = [lambda: telegram_answers.wait(60)]
    async with clockwork(bot.database, bot.clock, bot.runtime.application.bot, bot.runtime.coach):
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

    async with clockwork(bot.database, bot.clock, bot.runtime.application.bot, bot.runtime.coach, [job]):
        await eventually(lambda: steps)
    assert steps == ["began", "ended"]
