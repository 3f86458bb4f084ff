import time
from dataclasses import replace

from handlers.kit import notices
from tests.support.group_chat import US, GroupChat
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


async def test_a_listed_group_admits_its_members_without_asking_also_after_it_moves(bot):
    await bot.start(allowed_users="-55")
    bot.api.privacy_mode, group = False, GroupChat(bot, -55, "group")
    await group.member(43).vote(await group.member().one("/quiz"))
    await group.become_supergroup(-10055)
    assert (await group.member(44).one(f"{US} I have a cat.")).text.startswith("Reply")
    assert "getChatMember" not in bot.api.calls
    bot.api.members[-10055, 45] = "member"
    assert (await bot.phone(45).one("I have a cat.")).text.startswith("Reply")
    assert [row.id for row in (await bot.everything_stored())["learners"]] == [42, 43, 44, 45]


async def test_in_any_other_group_only_listed_people_get_in(bot):
    await bot.start(allowed_users="7")
    group = GroupChat(bot)
    stranger = group.member()
    assert await group.add_bot(by=stranger) == []
    assert await stranger.say("/help") == await group.anonymous_admin().say("/help") == []
    assert await bot.everything_stored() == {}
    await stranger.vote(await group.teacher.one("/quiz"))
    await stranger.press("存到", await group.teacher.one("/add commute"))
    assert bot.api.toasts == [notices.not_allowed(42)]
    assert [row.id for row in (await bot.everything_stored())["learners"]] == [7]


async def test_a_flood_in_a_group_is_capped_in_silence_and_leaves_the_private_chat_open(bot):
    phone = await bot.start(messages_per_minute=2)
    group = GroupChat(bot)
    assert [len(await group.member().say("/help")) for _ in range(3)] == [1, 1, 0]
    assert (await phone.one("I have a cat.")).text.startswith("Reply")


async def test_taps_are_capped_too_and_every_spinner_stops(bot):
    phone = await bot.start(messages_per_minute=3)
    on = await phone.one("/level")
    for number in range(20):
        phone.tap("", on=replace(on, id=number), data="export:json")
    await bot.settle()
    await eventually(lambda: not bot.api.open_queries)
    assert sum(bool(message.file) for message in phone.shown) == 3
    for number in range(20):
        phone.tap("", on=on, data=f"no_command:{number}")
    await bot.settle()
    await eventually(lambda: not bot.api.open_queries)
    assert bot.api.toasts.count(notices.TAPPING_TOO_FAST) == (20 - 3) + (20 - 9)
