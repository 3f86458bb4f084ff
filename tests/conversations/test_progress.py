import pytest
from sqlalchemy import select

from domain.cards import Item
from store import mistakes
from store.tables.progress import active_words

FAULTY = "He go to work by bus every day."


async def bank(bot):
    async with bot.database.read() as tx:
        return {mistake.pattern: mistake for mistake in await mistakes.everything(tx, 42)}


async def vocabulary(bot):
    async with bot.database.read() as tx:
        return set(await tx.scalars(select(active_words.c.lemma)))


@pytest.mark.parametrize("command", ["/mistakes", "/summary", "/stats", "今天总结", "progress"])
async def test_with_no_data_there_is_a_word_and_no_chart(phone, command):
    answer = await phone.one(command)
    assert answer.file is None and "还" in answer.text


async def test_three_messages_are_not_enough_for_an_estimate(phone):
    for text in ("I have a cat.", "She likes fish.", "We play every day."):
        await phone.say(text)
    assert "材料还不够" in (await phone.one("/summary")).text


async def test_words_join_the_active_vocabulary_and_names_do_not(bot, phone):
    await phone.say("The children ran to Zhongshan Park.")
    words = await vocabulary(bot)
    assert {"child", "run"} <= words and not {"zhongshan", "park", "children", "ran"} & words


async def test_a_disputed_message_leaves_every_record(bot, phone):
    await phone.say("I have a cat.")

    async def reports():
        return [[m.text for m in await phone.say(command)] for command in ("/summary", "/stats", "/mistakes")]

    before, words = await reports(), await vocabulary(bot)
    block = await phone.one(FAULTY)
    assert await bank(bot) and await reports() != before
    await phone.press("我没写错", on=block)
    assert (await bank(bot), await vocabulary(bot), await reports()) == ({}, words, before)


async def test_a_finding_below_the_profile_is_never_drilled_and_still_counts_for_the_level(bot, phone):
    await phone.say("/strictness lenient")
    assert (await phone.one(FAULTY)).text.startswith("Reply")
    assert await bank(bot) == {}
    assert [row.is_faulty for row in (await bot.everything_stored())["samples"]] == [True]


async def test_the_bank_shows_the_faulty_sentence_alone_as_text(phone):
    await phone.say("I like <b> & tea. My brother live in Hangzhou. It is nice.")
    await phone.say("/mistakes")
    (detail,) = await phone.press("1. ")
    assert "✗ My brother live in Hangzhou.\n✓ My brother lives in Hangzhou." in detail.text


async def test_patterns_take_three_places_and_are_listed_once_a_day(bot, phone):
    for text in (FAULTY, "I have two cat.", "I want a apple.", "I enjoy to swim.", "Yesterday I go home."):
        for _ in range(3):
            await phone.say(text)
    await bot.give_cards([Item("brisk", "轻快的"), Item("deadline", "截止日期")])
    listing, question = await phone.say("/review")
    assert listing.text.count("✗") == 5
    assert question.text.startswith("到期的有 7 项，这一轮先来 5 题。\n\n1/5 错题巩固")
    await phone.say("/stop")
    assert len(await phone.say("/review")) == 1


async def test_a_missed_retest_returns_once_with_another_sentence_and_stays_due(bot, phone):
    await phone.say(FAULTY)
    await phone.say("/review")
    asked = (await bot.open_question()).question.prompt
    await phone.press("不会")
    assert (await bot.open_question()).question.prompt != asked
    await phone.press("不会")
    assert await bot.open_question() is None
    mistake = (await bank(bot))["third-person-s"]
    assert (mistake.occurrences, mistake.due) == (2, bot.clock().date())


async def test_a_wrong_form_in_review_queues_a_pattern_until_it_is_rated_as_known(bot, phone):
    await bot.give_cards([Item("walk", "走", example="She walks to the office.")], review_count=4)
    for _ in range(20):
        await phone.say("/review 1")
        if (await bot.open_question()).question.format == "blank":
            break
    mark, _ = await phone.say("walked")
    assert list(await bank(bot)) == ["word-form"]
    await phone.press("记得", on=mark)
    assert await bank(bot) == {}


@pytest.mark.parametrize("text", ["commute", "My commute.", 'I saw the word "commute" in a book.'])
async def test_naming_a_due_word_is_not_using_it(bot, phone, text):
    await bot.give_cards([Item("commute", "通勤")])
    await phone.say(text)
    assert await bot.ratings() == []


async def test_a_due_word_behind_a_long_queue_counts_too(bot, phone, lexicon):
    await bot.give_cards([item for item in lexicon.bank.items if item.level == "C2"][:40], due_in_days=-3)
    await bot.give_cards([Item("brisk", "轻快的")])
    await phone.say("We went for a brisk walk after dinner.")
    assert (await bot.cards())["brisk"]["review_count"] == 1


async def test_a_request_for_any_question_invites_a_due_word_or_a_pattern(bot, phone):
    await bot.give_cards([Item("commute", "通勤")])
    await phone.say(FAULTY)
    for text in ("I have a cat.", "Her name is Mimi.", "Ask me something."):
        await phone.say(text)
    first, second, third = bot.replier.requests
    assert not first.invitations and not second.invitations
    assert len(third.invitations) > 1 and all("?" in one.question or one.word for one in third.invitations)


async def test_the_endpoint_is_asked_to_invite_the_word(bot, endpoint):
    phone = await bot.start(endpoint, llm_uses="chat")
    await bot.give_cards([Item("zorbing", "滚人球")])
    for text in ("I have a cat.", "Her name is Mimi.", "I am at work now."):
        await phone.say(text)
    assert ["zorbing" in request["messages"][-1]["content"] for request in endpoint.requests] == [False, False, True]


async def test_stats_send_one_chart(bot, phone):
    await bot.give_cards([Item("brisk", "轻快的")], due_in_days=-2)
    for text in (FAULTY, "I have a cat."):
        await phone.say(text)
        bot.clock.advance(days=1)
    chart, report = await phone.say("/stats")
    assert chart.file[2].startswith(b"\x89PNG")
    assert all(part in report.text for part in ("连续学习 2 天", "共 2 条", "语法 1", "逾期 1", "brisk"))


async def test_misspelling_the_word_again_fails_its_retest(bot, phone):
    await phone.say("I have a beautifull cat.")
    await phone.say("/review")
    assert (await phone.say("beautifull"))[0].text.startswith("❌")
    assert (await bank(bot))["spelling"].box == 1
