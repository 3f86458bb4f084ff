from datetime import timedelta

from coach.groups import lifecycle
from tests.support.group_chat import US, GroupChat
from tests.support.telegram_rules import Refusal

CHANGES = ("coach", "B1-B2", "strictness exam", "time 45", "daily 晚上八点半", "timezone 东京")


async def test_only_an_admin_changes_a_setting(bot, any_group):
    lei = any_group.member()
    panel = await lei.one("/group")
    untouched = panel.text
    for change in CHANGES:
        assert (await lei.one(f"/group {change}")).text == "只有群管理员能改群设置。"
    for label in list(panel.buttons):
        assert await lei.press(label, panel) == []
    assert set(bot.api.toasts) == {"只有群管理员能改群设置。"}
    assert (await lei.one("/group")).text == untouched
    for change in CHANGES:
        shown = (await any_group.teacher.one(f"/group{US} {change}")).text
    assert all(setting in shown for setting in ("陪练 coach", "B1-B2", "考试 exam", "45 秒", "20:30", "东京"))
    await any_group.teacher.press("安静", panel)
    assert "✓ 安静 quiet" in panel.buttons
    any_group.admins.clear()
    assert "只有群管理员" in (await any_group.teacher.one("/group coach")).text


async def test_a_setting_that_makes_no_sense_changes_nothing(group):
    before = (await group.teacher.one("/group")).text
    for nonsense in ("<b>loud", "daily 25:00", "daily", "time 3", "timezone Narnia", "coach please", "level exam now"):
        assert "设置没有改" in (await group.teacher.one(f"/group {nonsense}")).text
    assert (await group.teacher.one("/group")).text == before


async def test_settings_and_scores_survive_the_move_to_a_supergroup(bot, any_group):
    group = GroupChat(bot, -55, "group")
    lei = group.member()
    for command in ("/group B1-B2", "/group daily 20:00", "/add commute"):
        await group.teacher.say(command)
    await lei.vote(await lei.one("/quiz 2"))
    await group.become_supergroup(-10055)
    (second,) = await group.wait(seconds=40)
    assert second.chat_id == -10055
    await lei.vote(second)
    assert "Lei：答对 2 题" in (await lei.one("/leaderboard")).text
    assert "中级 B1-B2" in (await lei.one("/group")).text and "commute" in (await lei.one("/wordlist")).text
    assert any("每日一题" in message.text for message in await group.wait(hours=10))


async def test_a_move_is_followed_even_if_word_of_it_is_late_or_lost(bot, phone):
    group = GroupChat(bot, -55, "group")
    await group.teacher.say("/group daily 20:00")
    await group.become_supergroup(-10055, announced=False)
    await group.member().say("/join")
    assert [poll.chat_id for poll in await group.wait(hours=10)] == [-10055]
    stored = await bot.everything_stored()
    assert len(stored["study_groups"]) == 1 and [row.has_joined for row in stored["group_members"]] == [False, True]


async def test_the_daily_question_comes_once_a_day_also_across_a_restart(bot, group):
    await group.teacher.say("/group daily 20:00")
    assert await group.wait(hours=9) == []
    (poll,) = await group.wait(hours=1)
    assert poll.text.startswith("[每日一题]")
    await bot.start()
    await group.teacher.say("/group daily 20:30")
    assert await group.wait(hours=1) == []
    await group.member().vote(poll)
    assert "Lei：答对 1 题" in (await group.member().one("/leaderboard")).text
    assert await group.wait(hours=12) == []
    assert len(await group.wait(hours=12)) == 1
    assert await group.wait(days=3, hours=6) == []
    await group.teacher.say("/group daily off")
    assert await group.wait(hours=18) == []


async def test_the_daily_question_goes_to_its_topic_until_that_is_deleted(bot, phone):
    forum = GroupChat(bot, -1002, topics=(5,))
    await forum.teacher.say("/group daily 20:00", topic=5)
    assert [poll.thread_id for poll in await forum.wait(hours=10)] == [5]
    forum.topics.clear()
    await forum.wait(days=1)
    assert [poll.thread_id for poll in await forum.wait(days=1)] == [None]


async def test_a_removed_bot_stops_its_schedule_until_it_is_added_again(bot, any_group):
    await any_group.teacher.say("/group daily 20:00")
    await any_group.teacher.say("/quiz")
    await any_group.remove_bot()
    bot.api.calls.clear()
    await any_group.wait(seconds=40)
    await any_group.wait(hours=10)
    assert set(bot.api.calls) <= {"getUpdates"}
    await any_group.add_bot()
    assert len(await any_group.wait(days=1)) == 1


async def test_a_removal_that_was_never_announced_is_noticed_at_the_first_refusal(bot, group):
    await group.teacher.say("/group daily 20:00")
    group.has_bot = False
    for hours in (10, 24, 24):
        await group.wait(hours=hours)
    assert bot.api.calls.count("sendPoll") == 1


async def test_a_group_is_dropped_a_month_after_the_bot_left_it(bot, group):
    await group.teacher.say("/add commute")
    await group.remove_bot()
    await lifecycle.tidy(bot.database, bot.clock() + timedelta(days=29))
    assert "group_words" in await bot.everything_stored()
    await lifecycle.tidy(bot.database, bot.clock() + timedelta(days=31))
    assert (await bot.everything_stored()).keys() == {"inbox", "learners"}


async def test_a_bot_that_may_not_write_does_not_try_again(bot, group):
    bot.api.faults["sendMessage"] = [Refusal("not enough rights to send text messages to the chat")]
    assert await group.member().say("/help") == []
    assert bot.api.calls.count("sendMessage") == 1
