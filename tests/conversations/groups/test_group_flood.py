"""The stand-in refuses a 21st message in a minute, which fails any test. These also keep under 20."""

import pytest

from tests.support.group_chat import US
from tests.support.phone import eventually


def busiest_minute(group):
    return max(sum(0 <= later - at < 60 for later in group.sent_at) for at in group.sent_at)


async def everyone(group, members, text):
    await group.after(lambda: [member.post(text) for member in members])


async def a_few_minutes_pass(group):
    for _ in range(20):
        await group.wait(seconds=7)


@pytest.fixture
def members(group):
    return [group.member(100 + number, f"S{number}") for number in range(50)]


async def test_a_class_that_joins_at_once_can_all_agree_under_one_message(bot, group, members):
    await group.add_bot()
    await everyone(group, members, "/join")
    await a_few_minutes_pass(group)
    (shared,) = [message for message in group.shown if "都已加入" in message.text]
    await members[-1].press("同意", shared)
    await group.member(99).press("同意", shared)
    assert busiest_minute(group) < 20 and bot.api.toasts[-1] == "请先在群里发 /join"
    assert "1 位同学同意公开\n\nS49" in (await bot.phone(7).one("/class")).text


async def test_fifty_mistakes_at_once_stay_in_the_budget_and_stale_corrections_are_dropped(bot, group, members, phone):
    await group.teacher.say("/group coach")
    await everyone(group, members, "/join")
    await a_few_minutes_pass(group)
    before = len(group.shown)
    await everyone(group, members, "He go to school every day.")
    written_at = bot.clock().timestamp()
    assert (await phone.one("She have a dog.")).text.startswith("Correction:")  # though no time has passed
    assert (await group.teacher.one("/quiz 1")).poll
    await a_few_minutes_pass(group)
    shown = list(zip(group.shown, group.sent_at, strict=True))[before:]
    delays = [at - written_at for message, at in shown if message.text.startswith("Correction:")]
    assert 5 <= len(delays) < 20 and max(delays) < 60 and busiest_minute(group) < 20


async def test_a_correction_that_goes_stale_while_it_waits_is_never_sent(bot, group, members):
    await group.teacher.say("/group coach")
    await everyone(group, members[:5], "/join")
    await a_few_minutes_pass(group)
    await everyone(group, members[:5], "He go to school every day.")
    assert await group.wait(seconds=61) == []
    assert sum(message.text.startswith("Correction:") for message in group.shown) == 3


async def test_talk_from_before_a_downtime_is_not_corrected(bot, group):
    await group.teacher.say("/group coach")
    await group.member().say("/join")
    assert await group.member().say("He go to school.", date=int(bot.clock().timestamp()) - 600) == []
    assert await bot.events() == []


async def test_fifty_members_talking_to_the_bot_leave_the_model_to_private_chats(bot, group, members, phone):
    bot.replier.may_answer.clear()
    for member in members:
        member.post(f"{US} I have a cat.")
    await eventually(lambda: bot.replier.requests and not bot.api.unconfirmed)
    phone.post("I have a dog.")
    phone.post("/help")
    await eventually(lambda: phone.shown)
    bot.replier.may_answer.set()
    await bot.settle()
    assert phone.texts[-1] == "Reply to: I have a dog."
    assert [request.message for request in bot.replier.requests].index("I have a dog.") <= 2
    await a_few_minutes_pass(group)
    assert busiest_minute(group) < 20 and len(bot.replier.requests) < 20
    assert sum("同学太多" in message.text for message in group.shown) == 1
