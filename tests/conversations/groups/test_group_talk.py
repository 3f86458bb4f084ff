import pytest

from coach.groups.members import COOL_DOWN
from domain.levels import Band
from store import inbox
from tests.support.bot_api import BOT
from tests.support.group_chat import US, GroupChat
from tests.support.telegram_rules import Refusal

FAULTY, MENDED = "He go to school every day.", "He goes to school every day."


@pytest.fixture
def ever_stored(monkeypatch):
    """Every update that entered the inbox, which itself keeps one only until it is handled."""
    payloads, add = [], inbox.add

    async def noting(tx, channel, key, payload, now):
        payloads.append(payload)
        return await add(tx, channel, key, payload, now)

    monkeypatch.setattr(inbox, "add", noting)
    return payloads


async def coached(group):
    await group.teacher.say("/group coach")
    await group.member().say("/join")
    return group.member()


async def test_the_greeting_says_how_to_reach_the_bot_once(bot, any_group):
    (greeting,) = await any_group.add_bot()
    assert "回复我的消息" in greeting.text
    assert ("隐私模式" in greeting.text) == bot.api.privacy_mode == (US not in greeting.text)
    assert await any_group.teacher.say(f"/start{US} group") == []


async def test_groups_and_their_admins_have_their_own_menus(bot, phone):
    names = {scope: {item["command"] for item in menu} for scope, menu in bot.api.menus.items()}
    assert {"quiz", "join", "leaderboard"} <= names["all_group_chats"] < names["all_chat_administrators"]
    assert "group" in names["all_chat_administrators"] and "review" not in names["all_chat_administrators"]


async def test_a_reply_goes_through_the_gate_into_the_members_own_record(bot, any_group):
    (greeting,), lei = await any_group.add_bot(), any_group.member()
    block = await lei.one(FAULTY, to=greeting)
    assert block.text.startswith(f"Correction: {MENDED}") and block.reply_to == lei.last["message_id"]
    assert not bot.replier.requests
    assert (await lei.one(MENDED, to=block)).text == f"Reply to: {MENDED}"
    assert [event["verdict"] for event in await bot.events()] == ["corrected", "pass"]


@pytest.mark.parametrize("said", [f"{US} I have a cat.", f"{US.upper()}，I have a cat.", f"I have a cat, {US}."])
async def test_a_mention_is_answered_without_the_name(group, said):
    assert (await group.member().one(said)).text == "Reply to: I have a cat."


async def test_editing_a_corrected_message_brings_the_answer_once(group):
    lei = group.member()
    await lei.say(f"{US} {FAULTY}")
    assert [answer.text for answer in await lei.edit(f"{US} {MENDED}")] == [f"Reply to: {MENDED}"]
    assert await lei.edit(f"{US} He goes to work every day.") == []


async def test_a_word_is_explained_and_saved_nowhere(bot, group):
    assert "通勤" in (await group.teacher.one(f"{US} commute 是什么意思")).text
    assert "reimburse" in (await group.teacher.one(f"{US} 报销用英语怎么说")).text
    assert not (await bot.everything_stored()).keys() & {"cards", "group_words", "events"}


async def test_chinese_replies_get_one_hint_between_them(group):
    (greeting,) = await group.add_bot()
    assert "用英语" in (await group.member().one("好的", to=greeting)).text
    assert await group.member(43).say("收到", to=greeting) == []


async def test_what_a_member_who_did_not_join_says_to_others_is_neither_checked_nor_kept(bot, any_group, ever_stored):
    lei, stranger = await coached(any_group), any_group.member(99, "Mei")
    assert await stranger.say("She have a secret zebra.") == []
    assert await stranger.edit("She have two secret zebra.") == []
    await lei.say("That is so nice.", to=stranger.last, quote={"text": "secret zebra", "position": 0})
    await lei.say("/help", to=stranger.last)
    stored = await bot.everything_stored()
    assert "zebra" not in f"{ever_stored} {stored}" and "Mei" not in f"{ever_stored} {stored}"
    assert 99 not in [row.id for row in stored["learners"]]


async def test_quiet_mode_leaves_even_a_member_who_joined_alone(bot, any_group, ever_stored):
    assert "安静模式" in (await any_group.member().one("/join")).text
    assert await any_group.member().say(FAULTY) == []
    assert "school" not in str(ever_stored)


async def test_a_pass_is_silent_and_a_correction_starts_a_cool_down(bot, group):
    lei = await coached(group)
    assert await lei.say("I have a cat.") == [] and not bot.replier.requests
    block = await lei.one(FAULTY)
    assert block.text.startswith("Correction:") and list(block.buttons) == ["复制", "为什么", "我没写错"]
    assert await lei.say("She have a dog.") == []
    bot.clock.advance(seconds=COOL_DOWN.seconds)
    assert (await lei.one("She have a dog.")).text.startswith("Correction: She has")
    assert [event["input"] for event in await bot.events()] == ["I have a cat.", FAULTY, "She have a dog."]


async def test_coach_mode_skips_what_is_not_the_members_own_english_and_ends_with_leave(bot, group):
    lei = await coached(group)
    await lei.say("今天作业是什么？")
    await lei.say(FAULTY, forward_origin={"type": "hidden_user", "date": 1, "sender_user_name": "A"})
    await lei.say(FAULTY * 20)
    await lei.say("/leave")
    assert await lei.say(FAULTY) == []
    assert await bot.events() == []


async def test_admins_are_told_when_privacy_mode_blinds_coach_mode(bot, any_group):
    assert ("看不到群里的聊天" in (await any_group.teacher.one("/group coach")).text) == bot.api.privacy_mode
    any_group.admins.add(BOT["id"])
    assert "看不到" not in (await any_group.teacher.one("/group")).text
    await any_group.member().say("/join")
    assert (await any_group.member().one(FAULTY)).text.startswith("Correction:")


async def test_another_bots_command_is_ignored(bot, any_group):
    (greeting,) = await any_group.add_bot()
    before = await bot.everything_stored()
    for command in ("/quiz@another_bot", f"/quiz{US}2", "/weather Beijing", "/ban@another_bot he go away"):
        assert await any_group.member().say(command) == []
        assert await any_group.member().say(command, to=greeting) == []
    assert await bot.everything_stored() == before


async def test_answers_and_history_stay_in_their_topic(bot, any_group):
    forum = GroupChat(bot, -1002, topics=(5, 6))
    lei = forum.member()
    five, six = await lei.one("/help", topic=5), await lei.one("/help", topic=6)
    answers = [await lei.one(text, to=to) for text, to in [("I have a cat.", five), (FAULTY, six), (MENDED, six)]]
    assert [answer.thread_id for answer in (five, *answers)] == [5, 5, 6, 6]
    assert bot.replier.requests[-1].history == ()
    assert (await lei.one("/quiz 1", topic=6)).thread_id == 6
    assert [result.thread_id for result in await forum.wait(seconds=40)] == [6]


async def test_a_chain_of_replies_is_not_taken_for_a_topic(group):
    (greeting,) = await group.add_bot()
    assert (await group.member().one("I have a cat.", to=greeting)).thread_id is None


async def test_anonymous_admins_and_channels_get_answers_and_no_record(bot, any_group):
    admin, channel = any_group.anonymous_admin(), any_group.channel()
    (greeting,) = await any_group.add_bot(by=admin)
    assert "陪练 coach" in (await admin.one("/group coach")).text
    assert "只有群管理员" in (await channel.one("/group quiet")).text
    for sender in (admin, channel):
        assert list((await sender.one(FAULTY, to=greeting)).buttons) == ["复制"]
        assert (await sender.one("I have a cat.", to=greeting)).text.startswith("Reply")
        assert "没有个人记录" in (await sender.one("/join")).text
        assert await sender.say(FAULTY) == []
    assert await channel.say(f"{US} Hello.", is_automatic_forward=True) == []
    await admin.say("/add commute")
    poll = await admin.one("/quiz 1")
    await admin.vote(poll)
    stored = await bot.everything_stored()
    assert stored.keys() == {"inbox", "study_groups", "group_words", "group_rounds", "group_polls"}


async def test_a_button_meant_for_one_member_only_toasts_for_another(bot, any_group):
    (greeting,), lei, mei = await any_group.add_bot(), any_group.member(), any_group.member(43, "Mei")
    block, consent = await lei.one(FAULTY, to=greeting), await lei.one("/join")
    await mei.say("/join")
    before = await bot.everything_stored()
    for label, message in (("继续聊", block), ("我没写错", block), ("同意", consent)):
        assert await mei.press(label, message) == []
    assert bot.api.toasts == ["这个按钮是给另一位同学的"] * 3
    assert await bot.everything_stored() | {"inbox": None} == before | {"inbox": None}
    assert [answer.text for answer in await lei.press("继续聊", block)] == [f"Reply to: {MENDED}"]
    assert await lei.press("继续聊", block) == []


async def test_a_disputed_correction_is_taken_down(bot, group):
    lei = await coached(group)
    block = await lei.one(FAULTY)
    await lei.press("我没写错", block)
    assert (block.text, block.markup) == ("这条纠正已撤回。", None) and not bot.replier.requests
    assert [event["verdict"] for event in await bot.events()] == ["pass"]


async def test_the_group_has_its_own_band_and_strictness(bot, group, phone):
    await phone.say("/level A1-A2")
    await phone.say("/strictness lenient")
    await group.teacher.say("/group B2-C1")
    assert (await group.member().one(f"{US} I dont like it.")).text.startswith("Reply")
    assert bot.replier.requests[-1].band is Band.B2_C1
    await group.teacher.say("/group exam")
    assert (await group.member().one(f"{US} I dont want it.")).text.startswith("Correction:")
    assert (await phone.one("I dont need it.")).text.startswith("Reply")
    assert bot.replier.requests[-1].band is Band.A1_A2


async def test_too_hard_gets_that_reply_again_more_simply_and_leaves_the_groups_band(bot, group):
    lei = group.member()
    reply = await lei.one(f"{US} I have a cat.")
    await lei.say(f"{US} I have a dog.")
    assert (await lei.one("太难了", to=reply)).text == "Simpler now."
    request = bot.replier.requests[-1]
    assert (request.band, request.history[-1].reply) == (Band.A1_A2, reply.text)
    assert "初级 A2-B1" in (await lei.one("/group")).text


async def test_a_correction_whose_sending_failed_is_sent_again_and_graded_once(bot, group):
    lei = await coached(group)
    bot.api.faults["sendMessage"] = [Refusal("Bad Gateway", 502)]
    assert (await lei.one(FAULTY)).text.startswith("Correction:")
    assert len(await bot.events()) == 1
