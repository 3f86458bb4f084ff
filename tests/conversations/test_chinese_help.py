"""A learner who is stuck: Chinese to English and back, Chinese inside English, and 怎么回."""

import pytest

from coach.engines.model_loader import ModelLoader
from coach.engines.prompts import Job


def will_translate(bot, *answers):
    bot.model.script[Job.TRANSLATE] += answers


def last_asked(bot):
    return bot.model.prompts(Job.TRANSLATE)[-1].turns[-1]


async def counted(bot):
    return [event for event in await bot.events() if event["first_attempt"]]


@pytest.mark.parametrize("message", ["我迟到了", "我迟到了用英语怎么说", "帮我把我迟到了翻译成英文"])
async def test_chinese_comes_back_in_english_to_send_on_or_save(bot, phone, message):
    will_translate(bot, "I'm late.")
    shown = await phone.one(message)
    assert "<b>I'm late.</b>" in shown.html.replace("&#x27;", "'") and last_asked(bot).endswith("To English: 我迟到了")
    await phone.press("存为卡片")
    card = (await bot.cards())["I'm late."]
    assert (card["chinese"], card["type"]) == ("我迟到了", "sentence")
    assert [reply.text for reply in await phone.press("就发这句")] == ["Reply to: I'm late."]
    assert await bot.events() == []


async def test_a_translation_can_be_put_back_into_chinese_to_see_what_it_says(bot, phone):
    will_translate(bot, "I passed by two points.", "我多考了两分，及格了。")
    await phone.one("差两分就及格了")
    (back,) = await phone.press("译回中文")
    assert "我多考了两分" in back.text and last_asked(bot) == "To Chinese: I passed by two points."


async def test_the_model_is_given_the_glossary_and_its_english_is_checked(bot, phone):
    will_translate(bot, "She have passed CET-6.")
    assert "She has passed CET-6." in (await phone.one("她过了六级")).text
    assert "六级 = CET-6" in last_asked(bot)


@pytest.mark.parametrize("message", ["点名用英语怎么说", "/add 点名"])
async def test_a_term_comes_from_the_glossary_without_a_model(bot, phone, message):
    assert "take attendance" in (await phone.one(message)).text
    assert bot.model.asked == []


@pytest.mark.parametrize(("second", "shown"), [("I forgot my passport.", "passport"), ("I forgot it.", "papers")])
async def test_a_translation_that_lacks_a_noun_is_asked_for_again_with_its_english(bot, phone, second, shown):
    will_translate(bot, "I forgot my papers.", second)
    assert shown in (await phone.one("我忘了带护照")).text
    assert "护照 = passport" in last_asked(bot)


@pytest.mark.parametrize("other", ["last train", "train"])
async def test_a_hints_choices_are_not_copied_into_the_translation(bot, phone, other):
    will_translate(bot, f"I missed the last bus / {other}.")
    assert "I missed the last bus." in (await phone.one("我没赶上末班车")).text


async def test_a_long_text_is_translated_whole_or_not_at_all(bot, phone):
    text = "今天早上我起得很早，先去公园跑了半个小时，然后回家做了早饭。" * 3
    first, second = (f"Part {n}: I ran in the park this morning and made breakfast in an hour." for n in ("one", "two"))
    will_translate(bot, first, second, first, "还是中文")
    assert f"{first} {second}" in (await phone.one(text)).text
    assert "Part one" not in (await phone.one(text)).text
    assert "太长" in (await phone.one(text * 4)).text


@pytest.mark.parametrize(("fetch", "reason"), [(None, "没有能翻译整句的模型"), (lambda: None, "还在下载")])
async def test_with_no_model_the_words_are_given_and_the_reason(bot, fetch, reason):
    bot.local_model = ModelLoader(lambda: None, lambda: False, fetch)
    shown = await (await bot.start()).one("我今天又要加班")
    assert reason in shown.text and "加班 work overtime" in shown.text and "存 work overtime" in shown.buttons


async def test_the_endpoint_translates_when_there_is_one(bot, endpoint):
    endpoint.chat = lambda request: "I missed the <last> bus."
    assert "I missed the <last> bus." in (await (await bot.start(endpoint)).one("我没赶上末班车")).text
    assert bot.model.asked == []


async def test_chinese_inside_english_gets_the_english_that_fits(bot, phone):
    will_translate(bot, "My teacher is very strict, she always takes attendance.")
    block = await phone.one("My teacher is very 严格, she always 点名.")
    assert "very strict" in block.text and "she always takes attendance." in block.text
    assert {"存 strict", "存 take attendance"} <= set(block.buttons)


async def test_the_learners_own_mistake_beside_a_chinese_word_still_counts(bot, phone):
    will_translate(bot, "She has a cat and a rice cooker.")
    block = await phone.one("She have a cat and a 电饭煲.")
    assert block.text.startswith("Correction: She has a cat and a rice cooker.") and "我没写错" in block.buttons


async def test_a_reply_is_translated_by_its_button_or_by_asking(bot, phone):
    bot.replier.script.append("Do you commute by bus?")
    await phone.one("I work in the city.")
    will_translate(bot, "你坐公交车通勤吗？", "你坐公交上班吗？")
    (shown,) = await phone.press("中文")
    assert "你坐公交车通勤吗？" in shown.text and "存 commute" in shown.buttons
    assert last_asked(bot) == "To Chinese: Do you commute by bus?"
    assert "你坐公交上班吗？" in (await phone.one("什么意思")).text


async def test_a_sentence_is_translated_and_a_sentence_card_gets_its_chinese(bot, phone):
    will_translate(bot, "我花了好久才上手。", "我们改天再聊吧。")
    assert "我花了好久才上手。" in (await phone.one("It took me ages to get the hang of it 是什么意思")).text
    await phone.say("/add We can talk about it another day.")
    assert [card["chinese"] for card in (await bot.cards()).values()] == ["我们改天再聊吧。"]


async def test_suggested_answers_keep_to_the_band_and_are_no_evidence(bot, phone):
    bot.replier.script.append("Do you like your job?")
    await phone.one("I work in the city.")
    hard = " Yes, I like it a lot.\n2. It is a gruelling, monotonous ordeal."
    will_translate(bot, hard, " Yes, I like it a lot.\n2. No, my boss talk too much.")
    (shown,) = await phone.press("怎么回")
    assert "1. Yes, I like it a lot.\n2. No, my boss talks too much." in shown.text
    assert [reply.text for reply in await phone.press("发第 2 句")] == ["Reply to: No, my boss talks too much."]
    assert (await phone.one("yes, I like it a lot")).text.startswith("Reply to")
    await phone.one("Yes, I really like it a lot.")
    assert len(await counted(bot)) == 1


async def test_with_no_suggestion_from_a_model_the_stock_ones_say_so(phone):
    await phone.one("I work in the city.")
    (shown,) = await phone.press("怎么回")
    assert "什么时候都能用" in shown.text and "发第 2 句" in shown.buttons


@pytest.mark.parametrize("message", ["review 和 daily 有什么区别", "/review 和 /daily 有什么区别"])
async def test_a_question_about_commands_gets_help(phone, message):
    text = (await phone.one(message)).text
    assert "/review 复习" in text and "/daily 快速" in text


async def test_help_that_was_not_wanted_can_be_translated(bot, phone):
    assert "/topic" in (await phone.one("太无聊了")).text
    will_translate(bot, "I'm bored.")
    assert "I'm bored." in (await phone.press("译成英语"))[0].text


async def test_words_with_no_lesson_get_the_dictionary_and_never_the_local_model(bot, phone):
    text = (await phone.one("What's the difference between shade and shadow?")).text
    assert "没找到" in text and "影子" in text
    assert bot.model.asked == bot.replier.requests == []
