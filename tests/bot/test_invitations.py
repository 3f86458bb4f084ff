"""The bot is private until its owner opens it."""

import re

import pytest

from bot.commands.invite import invite
from domain.cards import Item
from handlers.kit import notices
from tests.support.bot_api import BOT
from tests.support.group_chat import US, GroupChat
from tests.support.phone import eventually

ADMIN = 7


def code_in(text):
    return re.search(r"https://t\.me/peilian_test_bot\?start=([\w-]{1,64})(?:\s|$)", text)[1]


async def is_in(phone):
    return any("难度" in answer.text for answer in await phone.say("/level"))


@pytest.fixture
async def admin(bot):
    await bot.start(open_to_all=False, admin_users=str(ADMIN))
    return bot.phone(ADMIN, "teacher")


async def invited(bot, admin, user_id):
    phone = bot.phone(user_id)
    await phone.say(f"/start {code_in((await admin.one('/invite')).text)}")
    return phone


async def test_with_only_a_token_a_stranger_gets_one_line_and_costs_nothing(bot, endpoint):
    stranger = await bot.start(endpoint, open_to_all=False)
    for text in ("I have a cat.", "/start", "/invite", "/start review"):
        await stranger.say(text)
    await eventually(lambda: stranger.shown)
    assert stranger.texts == [notices.not_allowed(42)] and "\n" not in stranger.texts[0]
    assert await bot.everything_stored() == {} and not endpoint.requests


async def test_the_link_printed_at_start_makes_one_owner(bot, capsys, caplog):
    codes = []
    for _ in range(2):
        bot.api.calls.clear()
        async with bot.serving(open_to_all=False):
            await eventually(lambda: "getUpdates" in bot.api.calls)
        codes.append(code_in(capsys.readouterr().out))
    await bot.start(open_to_all=False)
    owner, latecomer = bot.phone(1), bot.phone(2)
    assert "你是管理员" in (await owner.one(f"/start {codes[0]}")).text
    assert (await owner.one("/admin")).text.startswith("学员")
    for code in codes:
        await latecomer.say(f"/start {code}")
    await eventually(lambda: latecomer.shown)
    assert latecomer.texts == [notices.INVITATION_SPENT]
    kept = caplog.text + str(await bot.everything_stored())
    assert not any(code in kept for code in codes)

    await owner.say("/forget")
    await owner.press("确认删除")
    await bot.stop()
    async with bot.serving():
        owner.post("/admin")
        await eventually(lambda: owner.texts[-1].startswith("学员"))
    assert "t.me" not in capsys.readouterr().out


async def test_a_friends_link_admits_one_and_the_admin_may_try_it_first(bot, database_url):
    await bot.start(open_to_all=False, admin_users=str(ADMIN), database_url=database_url)
    admin, friend, other = bot.phone(ADMIN), bot.phone(1), bot.phone(2)
    code = code_in((await admin.one("/invite")).text)
    for phone in (admin, friend, friend, other):
        await phone.say(f"/start {code}")
    await bot.start()
    assert await is_in(friend) and not await is_in(other)
    assert (await friend.one("/invite")).text.startswith("没有「invite」")


async def test_a_class_link_has_its_places_and_a_week_and_can_be_withdrawn(bot, admin):
    two = code_in((await admin.one("/invite 2")).text)
    await admin.say("/invite")
    late = code_in((await admin.press("邀请一个班"))[0].text)

    async def gets_in(user_id, code):
        await bot.phone(user_id).say(f"/start {code}")
        return await is_in(bot.phone(user_id))

    assert [await gets_in(user_id, two) for user_id in (1, 2, 3)] == [True, True, False]
    assert await gets_in(3, late)
    bot.clock.advance(days=7)
    assert not await gets_in(4, late)
    withdrawn = code_in((await admin.one("/invite class")).text)
    await admin.press("作废")
    assert not await gets_in(5, withdrawn) and await is_in(bot.phone(3))
    assert "/invite list" in (await admin.one("/invite 0")).text


async def test_the_command_prints_a_link_while_the_bot_runs(bot, capsys):
    friend = await bot.start(open_to_all=False)
    bot.clock.now = bot.clock.now.now(bot.clock.now.tzinfo)
    await invite(bot.settings())
    printed = capsys.readouterr().out
    await friend.say(f"/start {code_in(printed)}")
    assert printed.startswith("https://") and printed.count("\n") == 1 and await is_in(friend)


async def test_someone_shown_out_gets_no_answer_and_no_reminder_and_loses_nothing(bot, admin):
    code, learner = code_in((await admin.one("/invite class")).text), bot.phone(1)
    learner.user["first_name"] = "<Lei>"
    await learner.say(f"/start {code}")
    await bot.give_cards([Item("brisk", "轻快的")], learner_id=1)
    assert "<Lei>（1） · 已邀请" in (await admin.one("/invite list")).text
    assert "已请出" in (await admin.press("请出"))[0].text
    await learner.say(f"/start {code}")
    assert not await is_in(learner)
    bot.clock.advance(hours=11)
    await bot.tick()
    assert not any(text.startswith("今天有") for text in learner.texts)

    await admin.press("恢复")
    bot.clock.advance(days=1)
    await bot.tick()
    assert learner.texts[-1].startswith("今天有 1") and await is_in(learner)


async def test_someone_shown_out_can_still_take_and_erase_their_records_and_stays_out(bot, admin):
    learner = await invited(bot, admin, 1)
    await admin.say("/invite out 1")
    await learner.say("/forget")
    asked = learner.shown[-1]
    assert (await learner.press("先导出", asked))[0].file
    await learner.press("确认删除", asked)
    await learner.say("/forget")
    assert not await is_in(learner) and [row.id for row in (await bot.everything_stored())["learners"]] == [ADMIN]
    assert "已删除数据的学员 · 已请出" in (await admin.one("/invite list")).text


async def test_only_an_admin_shows_anyone_out_and_no_admin_is(bot, admin):
    one, two = await invited(bot, admin, 1), await invited(bot, admin, 2)
    listing = await admin.one("/invite list")
    for button in listing.buttons.values():
        assert await one.press(on=one.shown[-1], data=button["callback_data"]) == []
    assert "不能" in (await admin.one(f"/invite out {ADMIN}")).text
    assert "已请出" in (await admin.one("/invite out 1")).text
    assert [await is_in(phone) for phone in (admin, one, two)] == [True, False, True]


async def test_a_long_list_has_pages(bot, admin):
    for learner in range(100, 125):
        await bot.give_cards([], learner_id=learner)
    assert "26 人" in (await admin.one("/invite list")).text
    await admin.press("下一页")
    assert "26. 100 · 原来就在用" in (await admin.press("下一页"))[0].text


async def test_learners_and_groups_in_the_store_stay_in_until_a_list_is_set(bot, group, phone):
    await phone.say("I have a cat.")
    await group.teacher.say("/help")
    await bot.start(open_to_all=False)
    assert await is_in(phone) and await group.member(50).say("/help") and not await is_in(bot.phone(51))
    await phone.say("/forget")
    await phone.press("确认删除")
    assert "Lei" not in str([row for row in (await bot.everything_stored())["admissions"] if row.chat_id != 50])
    assert await is_in(phone)
    await bot.start(allowed_users="9")
    assert not await is_in(phone) and not await group.member(50).say("/help")


async def test_an_admin_who_adds_the_bot_admits_the_group_and_can_show_it_out(bot, admin):
    bot.api.privacy_mode, group = False, GroupChat(bot, -55, "group")
    assert await group.add_bot(by=group.teacher)
    await group.become_supergroup(-10055)
    assert (await group.member(43).one(f"{US} I have a cat.")).text.startswith("Reply")
    assert await is_in(bot.phone(43))
    await admin.say("/invite list")
    await admin.press("请出 1. 高二")
    assert not group.has_bot and not await is_in(bot.phone(43))
    assert await group.add_bot(by=group.member(43)) == []


async def test_a_group_that_a_friend_adds_the_bot_to_admits_nobody_until_an_admin_says_so(bot, admin):
    await invited(bot, admin, 1)
    group = GroupChat(bot)
    assert await group.add_bot(by=group.member(1))
    await bot.start()
    assert await group.member(2).say("/help") == [] and not await is_in(bot.phone(2))
    await admin.say("/invite list")
    await admin.press("邀请 1. 高二")
    assert await group.member(2).say("/help")


async def test_members_get_in_where_the_bot_is_no_admin_until_they_leave(bot):
    await bot.start(allowed_users="-1001")
    group, member = GroupChat(bot), bot.phone(43)
    assert not await is_in(member)
    await group.member(43).say("/review")
    await bot.start()
    assert await is_in(member)
    await group.teacher.say(left_chat_member=group.member(43).user)
    await bot.start()
    assert not await is_in(member)


async def test_where_the_bot_is_an_admin_telegram_decides_who_is_a_member(bot):
    await bot.start(allowed_users="-1001")
    group = GroupChat(bot)
    group.admins.add(BOT["id"])
    await group.member(43).say("/join")
    await bot.start()
    assert not await is_in(bot.phone(43))


async def test_a_listed_name_is_tied_to_the_first_id_that_shows_it(bot, database_url):
    await bot.start(allowed_users="@han_meimei", database_url=database_url)
    assert await is_in(bot.phone(1, "Han_Meimei"))
    await bot.start()
    assert not await is_in(bot.phone(2, "han_meimei")) and await is_in(bot.phone(1, "another_name"))


async def test_reminders_go_only_to_those_who_are_still_listed(bot, phone):
    phones = [bot.phone(1), bot.phone(2, "han_meimei"), bot.phone(3)]
    for each in phones:
        await each.say("/level")
        await bot.give_cards([Item("brisk", "轻快的")], learner_id=each.id)
    await bot.start(allowed_users="1, @han_meimei")
    bot.clock.advance(hours=11)
    await bot.tick()
    assert [each.texts[-1].startswith("今天有") for each in phones] == [True, True, False]
