"""A question about English never reaches the chat model, however it arrives."""

from tests.support.group_chat import US


async def test_an_edit_that_makes_a_question_gets_its_lesson(bot, phone):
    await phone.one("She like tea.")
    (lesson,) = await phone.edit("What is the difference between borrow and lend?")
    assert lesson.text.startswith("borrow") and bot.replier.requests == []


async def test_an_edit_that_makes_a_look_up_gets_its_card(bot, phone):
    await phone.one("She like tea.")
    (card,) = await phone.edit("How do you pronounce commute?")
    assert "通勤" in card.text and bot.replier.requests == [] and not await bot.cards()


async def test_going_on_from_a_corrected_question_gets_its_lesson(bot, phone):
    assert (await phone.one("What is the diference between borrow and lend?")).text.startswith("Correction")
    (lesson,) = await phone.press("继续聊")
    assert lesson.text.startswith("borrow") and bot.replier.requests == []


async def test_so_it_does_in_a_group(bot, group):
    lei = group.member()
    block = await lei.one(f"{US} What is the diference between borrow and lend?")
    (lesson,) = await lei.press("继续聊", block)
    assert lesson.text.startswith("borrow") and bot.replier.requests == []


async def test_a_group_gets_the_card_that_answers_a_question(group):
    assert "通勤" in (await group.member().one(f"{US} commute 是什么")).text


async def test_why_with_a_word_of_the_correction_is_the_button(bot, phone, group):
    await phone.one("She like tea.")
    assert "第三人称单数加 -s" in (await phone.one("Why likes?")).text
    lei = group.member()
    block = await lei.one(f"{US} He go to school every day.")
    assert (await lei.one("Why not go?", to=block)).text.startswith("go → goes")
