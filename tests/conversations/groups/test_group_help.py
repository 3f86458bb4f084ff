"""Lessons and help in Chinese, in a group."""

import pytest

from coach.engines.prompts import Job
from tests.support.group_chat import US
from tests.support.phone import eventually
from tests.support.telegram_rules import Refusal

FAULTY = "He go to school every day."
TWO_FAULTS = "He go to school with two friend."


async def test_any_member_may_ask_why_and_the_group_hears_it_once(bot, any_group):
    (greeting,), lei, mei = await any_group.add_bot(), any_group.member(), any_group.member(43, "Mei")
    block = await lei.one(FAULTY, to=greeting)
    (lesson,) = await mei.press("为什么", block)
    assert lesson.text.startswith("go → goes") and "为什么容易错" in lesson.text and lesson.reply_to == block.id
    assert await lei.press("为什么", block) == [] and "问过了" in bot.api.toasts[-1]


@pytest.mark.parametrize("asked", ["为什么？", "why?"])
async def test_why_in_reply_to_a_correction_teaches_each_of_its_points(bot, group, asked):
    lei = group.member()
    lesson = await lei.one(asked, to=await lei.one(f"{US} {TWO_FAULTS}"))
    (other,) = await lei.press("再讲", lesson)
    assert {one.text.split("：")[0] for one in (lesson, other)} == {"go → goes", "friend → friends"}
    assert len(await bot.events()) == 1


async def test_why_never_shows_a_private_or_withdrawn_mistake(bot, group, phone):
    private = (await phone.one("She like secret tea.")).buttons["为什么"]["callback_data"].split(":")[1]
    lei = group.member()
    block = await lei.one(f"{US} {FAULTY}")
    why = block.buttons["为什么"]["callback_data"]
    assert await lei.press("", block, f"g_why:42:{private}:0") == []
    await lei.press("我没写错", block)
    assert await lei.press("", block, why) == []


@pytest.mark.parametrize("asked", [f"{US} affect 和 effect 有什么区别", "/lesson affect 和 effect"])
async def test_a_question_about_english_gets_its_lesson(bot, group, asked):
    for sender in (group.member(), group.anonymous_admin()):
        assert "为什么容易错" in (await sender.one(asked)).text
    assert await bot.events() == [] and "/lesson 现在完成时" in (await group.member().one("/lesson")).text


async def test_a_dispute_of_several_edits_asks_which_and_keeps_the_rest(bot, group):
    lei = group.member()
    block = await lei.one(f"{US} {TWO_FAULTS}")
    await lei.press("我没写错", block)
    assert list(block.buttons) == ["复制", "继续聊", "为什么", "go → goes", "friend → friends", "都没写错"]
    await lei.press("friend → friends", block)
    assert block.text.startswith("Correction: He goes to school with two friend.")
    assert (await lei.press("继续聊", block))[-1].text == "Reply to: He goes to school with two friend."


async def test_sentences_go_both_ways_and_the_english_is_no_evidence(bot, group):
    lei = group.member()
    bot.model.script[Job.TRANSLATE] += ["I am late.", "我花了好久才上手。"]
    assert "I am late." in (await lei.one(f"{US} 我迟到了用英语怎么说")).text
    assert "好久才上手" in (await lei.one(f"{US} It took me ages to get the hang of it 是什么意思")).text
    await lei.say(f"{US} I am late.")
    assert [event["first_attempt"] for event in await bot.events()] == [False]


async def test_a_reply_has_its_chinese_and_answers_at_the_groups_band(bot, group, phone):
    await phone.say("/level A1-A2")
    await group.teacher.say("/group B1-B2")
    lei = group.member()
    bot.replier.script.append("Do you like your job?")
    reply = await lei.one(f"{US} I work in the city.")
    bot.model.script[Job.TRANSLATE] += ["你喜欢你的工作吗？", " Yes, I like it a lot.\n2. No, it is too far."]
    assert "你喜欢你的工作吗？" in (await group.member(43).press("中文", reply))[0].text
    assert await lei.press("中文", reply) == []
    assert "1. Yes, I like it a lot.\n2. No, it is too far." in (await lei.press("怎么回", reply))[0].text
    assert bot.model.prompts(Job.TRANSLATE)[-1].turns[-1].endswith("(Give a reason.)")


async def test_a_late_reply_still_comes(bot, group):
    bot.replier.may_answer.clear()
    group.member().post(f"{US} I have a cat.")
    await eventually(lambda: bot.replier.requests, 10)
    bot.clock.advance(minutes=3)
    assert [reply.text for reply in await group.after(bot.replier.may_answer.set)] == ["Reply to: I have a cat."]


async def test_past_the_limit_a_button_tries_again_once(bot, group, monkeypatch):
    monkeypatch.setattr("coach.conversation.repliers.LONGEST_WAIT_S", 0.05)
    lei = group.member()
    bot.replier.may_answer.clear()
    failure = await lei.one(f"{US} I have a cat.")
    monkeypatch.setattr("coach.conversation.repliers.LONGEST_WAIT_S", 60)
    bot.replier.may_answer.set()
    assert await group.member(43).press("再试一次", failure) == []
    assert [reply.text for reply in await lei.press("再试一次", failure)] == ["Reply to: I have a cat."]
    assert await lei.press("再试一次", failure) == []


async def test_talk_that_was_taken_for_a_question_can_still_be_answered(group, monkeypatch):
    monkeypatch.setattr("coach.lessons.asking.reads_like_a_question", lambda text: True)
    lei = group.member()
    shown = await lei.one(f"{US} Why is the sky blue?")
    assert [reply.text for reply in await lei.press("我不是在问", shown)] == ["Reply to: Why is the sky blue?"]


async def test_a_lesson_whose_sending_failed_is_sent_again(bot, group):
    lei = group.member()
    block = await lei.one(f"{US} {FAULTY}")
    bot.api.faults["sendMessage"] = [Refusal("Bad Gateway", 502)]
    assert "为什么容易错" in (await lei.press("为什么", block))[0].text
