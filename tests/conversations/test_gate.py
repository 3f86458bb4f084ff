import pytest

FAULTY, FIXED = "He go to work by bus every day.", "He goes to work by bus every day."
FINE = "I adopted a small dog last week."


async def test_a_faulty_message_gets_the_block_and_nothing_else(bot, phone):
    block = await phone.one(FAULTY)
    first, second = block.html.split("\n")
    assert first == "Correction: He <b>goes</b> to work by bus every day."
    assert second.startswith("Reason: ") and "goes" in second and "第三人称" in second
    assert block.buttons["复制"]["copy_text"] == {"text": FIXED}
    assert bot.replier.requests == []


async def test_a_correct_message_gets_only_a_reply(bot, phone):
    reply = await phone.one(FINE)
    assert (reply.text, list(reply.buttons)) == (f"Reply to: {FINE}", ["中文", "怎么回", "🔊"])
    (event,) = await bot.events()
    assert (event["verdict"], event["errors"], event["scores"]["total"]) == ("pass", [], 100)
    assert {"adopt", "dog"} <= set(event["lemmas"])


async def test_all_faulty_sentences_are_corrected_in_one_block(phone):
    block = await phone.one("She like tea. It is hot. Yesterday I buy two book.")
    assert block.text.startswith("Correction: She likes tea. It is hot. Yesterday I bought two books.\n")


@pytest.mark.parametrize("sent_back", [FIXED, FIXED.lower().rstrip("."), f"Correction: {FIXED}"])
async def test_the_correction_sent_back_is_answered_and_is_no_first_attempt(bot, phone, sent_back):
    await phone.say(FAULTY)
    assert "goes to work" in (await phone.one(sent_back)).text.removeprefix("Reply to: ")
    assert [(e["verdict"], e["first_attempt"]) for e in await bot.events()] == [("corrected", True), ("pass", False)]
    assert await phone.press("继续聊") == []


async def test_going_on_answers_the_correction_once(bot, phone):
    await phone.say(FAULTY)
    answers = await phone.after(lambda: (phone.tap("继续聊"), phone.tap("继续聊")))
    assert [answer.text for answer in answers] == [f"Reply to: {FIXED}"]
    assert len(await bot.events()) == 1


async def test_editing_a_corrected_message_answers_it(phone):
    await phone.say(FAULTY)
    assert await phone.edit(FAULTY) == []
    (still_wrong,) = await phone.edit("She go to work by bus every day.")
    assert still_wrong.text.startswith("Correction: She goes")
    (reply,) = await phone.edit("She goes to work by train.")
    assert reply.text == "Reply to: She goes to work by train."
    assert await phone.edit("She goes to work by car.") == []


async def test_an_edited_command_does_not_run_again(bot, phone):
    await phone.say("难一点")
    assert await phone.edit("harder") == []
    assert (await bot.export())["learner"]["output_level"] == "B1-B2"


async def test_a_dispute_withdraws_the_mistake_for_this_learner_only(bot, database_url):
    phone = await bot.start(database_url=database_url)
    await phone.say(FAULTY)
    (reply,) = await phone.press("我没写错")
    assert reply.text == f"Reply to: {FAULTY}"
    stored = await bot.export()
    (event,) = stored["events"]
    assert (event["verdict"], event["errors"], event["correction"], event["scores"]["total"]) == ("pass", [], None, 100)
    assert stored["mistakes"] == []
    assert (await phone.one("She go home at six.")).text.startswith("Reply")
    assert (await phone.one("She like tea.")).text.startswith("Correction")
    assert (await bot.phone(7).one(FAULTY)).text.startswith("Correction")


async def test_another_learners_button_does_nothing(bot, phone):
    block = await phone.one(FAULTY)
    other = bot.phone(7)
    await other.say("/help")
    assert await other.press(data=block.buttons["我没写错"]["callback_data"]) == []
    assert (await bot.events())[0]["verdict"] == "corrected"


async def test_findings_below_the_profile_only_lower_the_score(bot, phone):
    assert "宽松" in (await phone.one("/strictness lenient")).text
    assert (await phone.one(FAULTY)).text.startswith("Reply")
    (event,) = await bot.events()
    assert event["errors"] == [] and event["scores"]["grammar"] < 100 and event["strictness_profile"] == "lenient"
    await phone.press("自然")
    assert (await phone.one(FAULTY)).text.startswith("Correction")


async def test_only_the_english_sentence_of_a_mixed_message_is_checked(bot, phone):
    assert (await phone.one("这句话对吗：He like dogs.")).text.startswith("Correction: He likes dogs.\n")
    assert (await bot.events())[0]["input"] == "He like dogs."


async def test_a_long_text_counts_only_once_the_learner_owns_it(bot, phone):
    question = await phone.one(f"{FINE} " * 12 + FAULTY)
    mine = question.buttons["我写的"]["callback_data"]
    assert await bot.events() == []
    assert "逐句批改" in (await phone.press("我写的"))[-3].text
    assert [one["right"] for one in (await bot.export())["sightings"]] == [FIXED]
    assert await phone.press(on=question, data=mine) == []


@pytest.mark.parametrize("asking", [["/score She like tea."], ["打分 She like tea."], ["/score", "She like tea."]])
async def test_score_marks_a_sentence_and_stores_nothing(bot, phone, asking):
    for text in asking:
        report = await phone.one(text)
    assert "总分 6" in report.text and "Correction: She likes tea." in report.text
    assert await bot.events() == [] and bot.replier.requests == []


async def test_score_stops_waiting_for_its_sentence(bot, phone):
    await phone.say("/score")
    bot.clock.advance(hours=1)
    assert (await phone.one(FINE)).text.startswith("Reply")
    await phone.say("/score")
    assert "总分 100" in (await phone.press("上一句"))[0].text
    assert (await phone.one(FINE)).text.startswith("Reply")


@pytest.mark.parametrize("first", ["asdfgh qwrtzp xcvbn", "我有一只猫", "/hlep"])
async def test_a_message_that_came_to_nothing_can_be_edited_into_practice(phone, first):
    await phone.say(first)
    assert [answer.text for answer in await phone.edit(FINE)] == [f"Reply to: {FINE}"]
    assert await phone.edit(FINE) == []


async def test_an_edit_into_a_long_text_is_asked_about(bot, phone):
    await phone.say(FINE)
    assert "我写的" in (await phone.edit(f"{FINE} " * 13))[0].buttons
    assert len(await bot.events()) == 1
