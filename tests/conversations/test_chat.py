from coach.conversation.topics import TOPICS
from domain.levels import Band
from handlers.kit.routes import all_routes
from tests.support.phone import eventually


async def test_start_is_three_lines_with_optional_choices(bot, phone):
    welcome = await phone.one("/start")
    assert len(welcome.text.split("\n")) == 3
    await phone.press("B1-B2")
    await phone.press("自然")
    learner = (await bot.export())["learner"]
    assert (learner["output_level"], learner["level_mode"], learner["strictness_profile"]) == (
        "B1-B2",
        "fixed",
        "natural",
    )


async def test_every_menu_command_answers_when_sent_bare_and_is_in_help(bot, phone):
    names = [command["command"] for command in bot.api.commands]
    assert set(names) == set(all_routes().commands) - {
        "start",
        "admin",
        "invite",
        "group",
        "join",
        "leave",
        "leaderboard",
        "wordlist",
    }
    manual = (await phone.one("/help")).text
    for name in names:
        assert f"/{name}" in manual
        assert await phone.say(f"/{name}")


async def test_the_chat_remembers_across_a_restart(bot, phone):
    await phone.say("I have a cat.")
    await bot.start()
    await phone.say("She is white.")
    request = bot.replier.requests[-1]
    assert [exchange.said for exchange in request.history] == ["I have a cat."]
    assert {"cat", "white"} <= request.known_words


async def test_too_hard_lowers_the_band_and_says_it_again(bot, phone):
    await phone.say("I have a cat.")
    assert (await phone.one("太难了！")).text == "Simpler now."
    await phone.say("The exam was too hard.")
    assert [(r.band, r.simplify) for r in bot.replier.requests[1:]] == [(Band.A1_A2, True), (Band.A1_A2, False)]
    assert [event["level_feedback"] for event in await bot.events()] == [None, "too_hard"]


async def test_the_band_stops_at_the_ends(phone):
    assert "简单些" in (await phone.one("simpler please")).text
    assert "最简单" in (await phone.one("too hard")).text
    await phone.say("/level b2-c1")
    assert "最难" in (await phone.one("challenge me")).text
    assert "A2-B1（自动）" in (await phone.one("/level auto")).text


async def test_a_role_play_opens_lasts_and_ends(bot, phone):
    await phone.say("/topic")
    *_, opener = await phone.press(TOPICS["interview"].title)
    assert opener.text == TOPICS["interview"].opener(Band.A2_B1)
    await phone.say("I am an engineer.")
    bot.clock.advance(days=1)
    await phone.say("Good morning!")
    during, after = bot.replier.requests
    assert (during.topic, during.history[0].reply) == ("interview", opener.text)
    assert (after.topic, after.history) == (None, ())


async def test_a_command_does_not_wait_behind_a_reply_and_typing_shows(bot, phone):
    bot.replier.may_answer.clear()
    for text in ("I have a cat.", "She is white.", "/level"):
        phone.post(text)
    await eventually(lambda: phone.shown and "sendChatAction" in bot.api.calls)
    bot.replier.may_answer.set()
    await bot.settle()
    assert "难度" in phone.texts[0]
    assert phone.texts[1:] == ["Reply to: I have a cat.", "Reply to: She is white."]


async def test_chinese_gets_the_help_that_fits(bot, phone):
    assert "/strictness" in (await phone.one("你纠错太严格了")).text
    assert "存 work overtime" in (await phone.one("我今天加班")).buttons
    assert await bot.events() == []


async def test_privacy_says_whether_text_leaves_the_machine(bot, endpoint):
    phone = await bot.start()
    assert "不会发给任何外部服务" in (await phone.one("/privacy")).text
    await bot.start(endpoint, llm_uses="check")
    notice = (await phone.one("/privacy")).text
    assert "用于纠错" in notice and "用于回复" not in notice


async def test_one_word_answers_the_bots_question_until_the_learner_turns_away(bot, phone):
    await phone.say("/topic hobbies")
    bot.clock.advance(seconds=5)
    assert (await phone.one("serendipity")).text.startswith("Reply")
    await phone.say("/topic hobbies")
    bot.clock.advance(seconds=5)
    await phone.say("/level")
    assert "机缘巧合" in (await phone.one("serendipity")).text
