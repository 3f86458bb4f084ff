"""/listen and /shadow."""

import json
from functools import cache

import pytest

from domain.cards import Item
from domain.questions import Format
from tests.support.media import Models, sound
from tests.support.telegram_rules import Refusal

COMMUTE = Item(
    "commute", "通勤", part_of_speech="n", example="My commute takes an hour.", example_chinese="我通勤一小时。"
)
sound = cache(sound)


@pytest.fixture
def models(monkeypatch):
    stand_in = Models()
    monkeypatch.setattr("bot.wiring.build_media", stand_in.media)
    return stand_in


@pytest.fixture
async def phone(bot, models):
    return await bot.start()


@pytest.fixture
def reading(api, models):
    def fields(said, **unclear):
        models.to_rate.append((said, unclear))
        return {"voice": api.keep_file(sound(2)) | {"duration": 2}}

    return fields


def last_said(models):
    return models.said[-1][0]


async def results(bot):
    return [(one["kind"], one["score"]) for one in (await bot.export())["exercises"]]


async def test_a_dictation_is_heard_and_not_shown_and_ends_with_its_tally(bot, phone, models):
    asked = await phone.one("听写")
    assert "听写 1/5" in asked.text and last_said(models) not in asked.text
    for _ in range(5):
        mark, upcoming = await phone.say(last_said(models).lower().rstrip(".?!"))
        assert "全对" in mark.text
    assert "5 句里 5 句全对" in upcoming.text and len({text for text, _ in models.said}) == 5
    assert await results(bot) == [("dictation", 100)] * 5 and await bot.events() == []
    assert (await phone.one("I like tea.")).text == "Reply to: I like tea."


async def test_a_due_cards_example_is_marked_word_by_word(bot, phone, models):
    await bot.give_cards([COMMUTE])
    await phone.say("/listen 1")
    assert last_said(models) == COMMUTE.example
    mark, _ = await phone.say("my commute take <b> hour")
    assert "写对 3/5" in mark.text and "<u><b>takes</b></u>" in mark.html and "我通勤一小时" in mark.text
    assert "留意词形：是 takes，不是 take" in mark.text and (await bot.export())["mistakes"] == []


async def test_a_missed_word_can_be_saved_with_its_sentence(bot, phone):
    await bot.give_cards([Item("she", "她", example="She was reluctant to leave.")])
    await phone.say("/listen 1")
    await phone.say("She was to leave")
    await phone.press("存 reluctant")
    assert (await bot.cards())["reluctant"]["context"] == "She was reluctant to leave."


async def test_help_in_a_dictation_and_what_is_no_answer(bot, phone, models, reading):
    await bot.give_cards([COMMUTE])
    await phone.say("/listen 1")
    await phone.say("太难了")
    assert models.said[1][0] == COMMUTE.example and models.said[1][1] > models.said[0][1]
    assert "M_ c______ t____ a_ h___." in (await phone.press("提示"))[0].text
    assert "正在听写" in (await phone.one("听不懂")).text and "请打字" in (await phone.one(**reading(""))).text
    assert await results(bot) == []
    assert COMMUTE.example in (await phone.say("不会"))[0].text and await results(bot) == [("dictation", 0)]


async def test_a_replay_or_an_old_button_marks_nothing_twice(bot, phone, models, api):
    first = await phone.one("/listen")
    api.faults["sendMessage"] = [Refusal("Internal Server Error", 500)]
    await phone.say(last_said(models))
    assert await phone.press("不会", on=first) == [] and await results(bot) == [("dictation", 100)]
    assert "听写 2/5" in phone.texts[-1]


async def test_the_last_sentence_sent_again_does_not_fail_the_next(bot, phone, models):
    await phone.say("/listen")
    first = last_said(models)
    await phone.say(first)
    assert "这是上一句" in (await phone.one(first)).text and await results(bot) == [("dictation", 100)]


async def test_an_idle_drill_takes_no_chat_and_its_command_takes_it_up(bot, phone, models):
    await phone.say("/listen")
    await phone.say(last_said(models))
    bot.clock.advance(minutes=31)
    assert (await phone.one("Good morning.")).text == "Reply to: Good morning."
    assert "听写 2/5" in (await phone.one("/listen")).text
    assert "1 句里 1 句全对" in (await phone.one("停")).text


async def test_the_latest_of_a_round_and_a_drill_takes_the_answers(bot, phone, models):
    await bot.give_cards([COMMUTE])
    await phone.say("/review")
    await phone.say("/listen")
    await phone.say("something else")
    assert await bot.open_question() is None and await bot.ratings() == [] and len(await results(bot)) == 1
    await phone.say("/review")
    await phone.say("不会")
    assert await bot.ratings() == [1] and len(await results(bot)) == 1


async def test_dictation_is_a_review_format_only_for_those_who_turn_it_on(bot, phone, models):
    await bot.give_cards([COMMUTE])
    await phone.say("/review")
    assert (await bot.open_question()).question.format is not Format.LISTEN
    await phone.say("/stop")
    await phone.say("/voice")
    await phone.press("复习里加听写题")
    question, _voice = await phone.say("/review")
    assert "commute" not in question.text and last_said(models) == COMMUTE.example
    mark, *_ = await phone.say("my commute takes hour")
    assert "漏了 an" in mark.text and await bot.ratings() == [4]


async def test_shadowing_names_two_words_at_most_and_they_are_no_mistakes(bot, phone, models, reading):
    sentence = "I think the weather is really nice."
    assert sentence in (await phone.one(f"/shadow {sentence}")).text
    score = await phone.one(**reading(sentence, think=60, the=40, weather=70, really=80))
    assert "清晰度 78" in score.text and [label for label in score.buttons if "🔊" in label] == [
        "🔊 think",
        "🔊 weather",
    ]
    await phone.press("🔊 think")
    assert last_said(models) == "think."
    assert "这次听清了" in (await phone.one(**reading("think"))).text
    assert "之前最好 78" in (await phone.one(**reading(sentence))).text
    assert "平均清晰度 98" in (await phone.press("完成"))[0].text
    assert await results(bot) == [("shadowing", 78), ("shadowing", 98)]
    assert not {"events", "mistakes", "sightings"} & set(await bot.everything_stored())


@pytest.mark.parametrize(("said", "word"), [("Another sentence.", "不是这一句"), ("", "没有听到")])
async def test_what_is_not_the_sentence_gets_a_word_and_no_score(bot, phone, models, reading, said, word):
    await phone.say("跟读")
    answer = await phone.one(**reading(said))
    assert word in answer.text and "清晰度" not in answer.text and await results(bot) == []
    assert "语音" in (await phone.one(last_said(models))).text
    assert "清晰度" in (await phone.one(**reading(last_said(models)))).text


async def test_a_replay_does_not_score_again(bot, phone, models, reading, api):
    await phone.say("/shadow")
    api.faults["sendMessage"] = [Refusal("Internal Server Error", 500)]
    assert "清晰度 98" in (await phone.one(**reading(last_said(models)))).text and len(await results(bot)) == 1


@pytest.mark.parametrize("command", ["/listen 0", "/listen 999", "/listen x", "/shadow 你好", "/shadow 99", "/mock x"])
async def test_a_bad_argument_opens_nothing(bot, phone, command):
    assert command.split()[0] in (await phone.one(command)).text
    assert "open_exercises" not in await bot.everything_stored()


@pytest.mark.parametrize("command", ["/listen", "/shadow", "/mock"])
async def test_a_host_without_the_models_says_so(bot, command):
    phone = await bot.start(small_host=True)
    assert "PEILIAN_SMALL_HOST" in (await phone.one(command)).text
    assert "open_exercises" not in await bot.everything_stored()


async def test_drills_count_for_the_streak_the_summary_and_the_stats(bot, phone, models, reading):
    await phone.say("/listen 1")
    await phone.say(last_said(models))
    bot.clock.advance(days=1)
    await phone.say("/shadow 1")
    await phone.say(**reading(last_said(models)))
    summary, stats = (await phone.one("/summary")).text, (await phone.say("/stats"))[-1].text
    assert "跟读 1 句，平均清晰度 98" in summary and "听写" not in summary
    assert "连续学习 2 天" in stats and "听写 1 句，平均正确率 100%" in stats and "跟读 1 句" in stats


async def test_results_are_exported_and_imported_once(bot, phone, models):
    await phone.say("/listen 1")
    await phone.say(last_said(models))
    exported, other = await bot.export(), bot.phone(7, "han_meimei")
    for _ in range(2):
        preview = (await other.send_file(json.dumps(exported).encode(), "peilian.json"))[-1]
        if any("导入" in label for label in preview.buttons):
            await other.press("导入")
    assert (await bot.export(7))["exercises"] == exported["exercises"]
