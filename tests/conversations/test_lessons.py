import pytest

ONE_FAULT = "She like tea."
TWO_FAULTS = "She like tea and I have two cat."
UNWRITTEN = "ubiquitous 和 omnipresent 有什么区别"


@pytest.mark.parametrize(
    "question", ["affect 和 effect 有什么区别", "What's the difference between affect and effect?"]
)
async def test_a_question_gets_its_lesson_and_is_not_practice(bot, phone, question):
    lesson = await phone.one(question)
    assert lesson.text.startswith("affect、effect") and "AI 模型编写" in lesson.text
    assert "<tg-spoiler>The weather affects my mood.</tg-spoiler>" in lesson.html
    assert await bot.events() == []


async def test_with_no_lesson_and_no_endpoint_it_says_so_and_offers_the_nearest(phone):
    assert "需要机器人的主人配置大模型接口" in (await phone.one(UNWRITTEN)).text
    await phone.say("现在完成时和过去进行时有什么区别")
    (lesson,) = await phone.press("过去进行时")
    assert lesson.text.startswith("过去进行时")


@pytest.mark.parametrize("question", ["My sister like tea 哪里错了", 'Is "My sister like tea" correct?'])
async def test_a_sentence_that_a_question_doubts_is_corrected_and_taught(bot, phone, question):
    answer = await phone.one(question)
    assert answer.text.startswith("「My sister like tea」要改成：My sister likes tea") and "第三人称单数" in answer.text
    assert await bot.events() == []


async def test_a_doubted_sentence_that_passes_is_not_called_right(phone):
    assert "「" not in (await phone.one("She has left Beijing for a month 哪里错了")).text.splitlines()[0]


async def test_the_endpoint_answers_only_what_has_no_lesson(bot, endpoint):
    phone = await bot.start(endpoint)
    await phone.say("虚拟语气怎么用")
    assert endpoint.chats == []
    endpoint.chat = lambda request: "两个词都是<无处不在>。"
    answer = await phone.one(UNWRITTEN)
    assert answer.text.startswith("两个词都是<无处不在>。") and "可能有错" in answer.text


async def test_the_bare_command_asks_and_takes_the_next_message(phone):
    assert "虚拟语气" in (await phone.one("/lesson")).buttons
    assert (await phone.one("present perfect")).text.startswith("现在完成时")


async def test_the_why_button_teaches_one_mistake_and_offers_the_other(phone):
    await phone.say(TWO_FAULTS)
    (first,) = await phone.press("为什么")
    (label,) = first.buttons
    (second,) = await phone.press(label)
    assert {lesson.text.splitlines()[2] for lesson in (first, second)} == {"第三人称单数加 -s", "名词复数"}


@pytest.mark.parametrize("typed", ["为什么？", "why?", "详细讲讲"])
async def test_why_typed_after_a_correction_is_the_button(bot, phone, typed):
    await phone.say(ONE_FAULT)
    assert "第三人称单数加 -s" in (await phone.one(typed)).text
    assert len(await bot.events()) == 1


async def test_why_is_chat_once_the_chat_has_gone_on(phone):
    await phone.say(ONE_FAULT)
    await phone.press("继续聊")
    assert (await phone.one("Why?")).text == "Reply to: Why?"


async def test_why_shows_nothing_of_another_learners_message(bot, phone):
    block = await phone.one(ONE_FAULT)
    other = bot.phone(7)
    await other.say("/help")
    assert await other.press(data=block.buttons["为什么"]["callback_data"]) == []


async def test_a_block_for_register_alone_offers_natural(bot, phone):
    assert "这类小处以后不用改" not in (await phone.one("She like tea and I am gonna make some.")).buttons
    await phone.say("I am gonna watch a movie.")
    notice, reply = await phone.press("这类小处以后不用改")
    assert "自然" in notice.text and reply.text == "Reply to: I am going to watch a movie."
    assert (await phone.one("I wanna go home.")).text.startswith("Reply")


async def test_one_of_several_findings_is_withdrawn_alone(bot, database_url):
    phone = await bot.start(database_url=database_url)
    await phone.say(TWO_FAULTS)
    (asked,) = await phone.press("我没写错")
    assert list(asked.buttons) == ["like → likes", "cat → cats", "都没写错"]
    *_, block = await phone.press("like → likes")
    assert block.text.startswith("Correction: She like tea and I have two cats.")
    stored = await bot.export()
    assert [len(event["errors"]) for event in stored["events"]] == [1]
    assert [mistake["key"] for mistake in stored["mistakes"]] == ["plural-noun"]
    assert (await phone.press("继续聊"))[0].text == "Reply to: She like tea and I have two cats."
    assert (await phone.one("He like coffee.")).text.startswith("Reply")
    assert (await phone.one("They have three cat.")).text.startswith("Correction")


async def test_all_of_several_findings_are_withdrawn_at_once(bot, phone):
    await phone.say(TWO_FAULTS)
    await phone.press("我没写错")
    (reply,) = await phone.press("都没写错")
    assert reply.text == f"Reply to: {TWO_FAULTS}" and (await bot.export())["mistakes"] == []


async def test_a_question_that_names_no_lesson_gets_the_nearest_and_is_told_so(phone):
    shown = await phone.one("if I were you 为啥不是was")
    assert shown.text.startswith("这篇讲解最接近你的问题") and "虚拟" in shown.text.split("\n")[2]


async def test_talk_that_was_taken_for_a_question_can_still_be_answered(bot, phone, monkeypatch):
    monkeypatch.setattr("coach.lessons.asking.reads_like_a_question", lambda text: True)
    await phone.say("Why is the sky blue?")
    assert [reply.text for reply in await phone.press("我不是在问")] == ["Reply to: Why is the sky blue?"]
    await phone.say("Why she like tea?")
    assert (await phone.press("我不是在问"))[0].text.startswith("Correction: Why does she like tea?")
    assert len(await bot.events()) == 2
