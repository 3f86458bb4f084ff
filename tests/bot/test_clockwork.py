from bot.clockwork import clockwork
from domain.cards import Item
from tests.support.phone import eventually


async def test_the_scheduler_ticks_as_soon_as_it_starts(bot, phone):
    await bot.give_cards([Item("brisk", "轻快的")])
    bot.clock.advance(hours=11)
    with clockwork(bot.database, bot.clock, bot.runtime.application.bot, bot.runtime.coach):
        await eventually(lambda: phone.shown)
    assert "1 张卡片到期" in phone.texts[0]


async def test_the_clock_moves_a_groups_quiz_on(bot, group):
    await group.member().say("/quiz")
    bot.clock.advance(seconds=40)
    with clockwork(bot.database, bot.clock, bot.runtime.application.bot, bot.runtime.coach):
        await eventually(lambda: len(group.polls) == 2)
    assert group.polls[1].text.startswith("[2/5]")
