import time

from handlers import notices
from tests.support.phone import eventually

GROUP = -1001


async def test_a_stranger_is_told_once_and_nothing_is_stored(bot):
    stranger = await bot.start(allowed_users="7, @han_meimei")
    await stranger.say("Hello there.")
    await stranger.say("/start")
    await eventually(lambda: stranger.shown)
    assert stranger.texts == [notices.not_allowed(42)]
    assert await bot.everything_stored() == {}


async def test_ids_names_and_group_members_get_in(bot):
    bot.api.members[GROUP, 9] = "member"
    await bot.start(allowed_users=f"7，@Han_Meimei {GROUP}")
    for phone in (bot.phone(7), bot.phone(8, "HAN_meimei"), bot.phone(9)):
        assert (await phone.one("I have a cat.")).text.startswith("Reply")
    await bot.phone(10).say("I have a cat.")
    assert [row.id for row in (await bot.everything_stored())["learners"]] == [7, 8, 9]


async def test_messages_past_the_cap_are_refused_with_one_notice(bot):
    phone = await bot.start(messages_per_minute=3)
    for _ in range(6):
        await phone.say("I have a cat.")
    await eventually(lambda: notices.TOO_FAST in phone.texts)
    assert len(await bot.events()) == 3 and phone.texts.count(notices.TOO_FAST) == 1


async def test_a_backlog_from_downtime_is_not_taken_for_a_flood(bot):
    phone = await bot.start(messages_per_minute=2)
    for minutes_ago in range(5, 0, -1):
        phone.post("I have a cat.", date=int(time.time()) - 60 * minutes_ago)
    await bot.settle()
    assert len(await bot.events()) == 5


async def test_a_group_gets_a_link_for_a_command_and_its_talk_is_not_kept(bot, phone):
    group = {"id": GROUP, "type": "supergroup"}
    await phone.say("He go to school.", chat=group)
    await phone.say("/level@another_bot", chat=group)
    assert await bot.everything_stored() == {}
    await phone.say("/level", chat=group)
    (answer,) = bot.api.shown
    assert answer.buttons["私聊我"]["url"].startswith("https://t.me/peilian_test_bot")
