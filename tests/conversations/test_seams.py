"""Where one feature meets another."""

import pytest

from domain.cards import Item
from tests.support.media import Models, sound
from tests.support.speaking_reports import FLAWLESS, LEND, PAST, report

FAULTY = "He go to work by bus every day."
CARDS = [Item("commute", "通勤", example="My commute takes an hour."), Item("reluctant", "不情愿的")]
SOUND = sound(2)


@pytest.fixture
def models(monkeypatch):
    stand_in = Models()
    monkeypatch.setattr("bot.wiring.build_media", stand_in.media)
    return stand_in


@pytest.fixture
async def phone(bot, models):
    return await bot.start()


@pytest.fixture
def speak(api, bot, models, phone):
    async def say(heard):
        models.to_hear.append(heard)
        bot.clock.advance(seconds=30)
        return await phone.say(voice=api.keep_file(SOUND) | {"duration": 2})

    return say


async def records(bot):
    stored = await bot.everything_stored()
    kept = {name: stored.get(name) for name in ("reviews", "sightings", "mistakes", "attempts", "checkpoints")}
    return kept, await bot.cards(), [(row.estimate, row.band) for row in stored["learners"]]


async def answer_rightly(bot, phone):
    return await phone.say((await bot.open_question()).question.solution)


async def start_quiz(bot, phone, answered=0):
    await bot.give_cards(CARDS)
    await phone.say("/quiz")
    for _ in range(answered):
        await answer_rightly(bot, phone)


@pytest.mark.parametrize("answered", [0, 1, 2])
async def test_a_misheard_quiz_answer_is_erased_and_asked_again(bot, phone, speak, database_url, answered):
    await bot.start(database_url=database_url)
    await start_quiz(bot, phone, answered)
    before, question = await records(bot), await bot.open_question()
    mark, _ = await speak("Banana.")
    assert "不对" in mark.text and await records(bot) != before
    _, again = await phone.press("听错了")
    assert "已撤回" in mark.text and not mark.buttons and again.text.startswith(f"{answered + 1}/3")
    assert (await records(bot), await bot.open_question()) == (before, question)
    for _ in range(3 - answered):
        *_, last = await answer_rightly(bot, phone)
    assert "小测 3/3" in last.text and await bot.ratings() == [4, 4]


async def test_a_misheard_retest_is_no_mistake_and_does_not_come_back(bot, phone, speak):
    await phone.say(FAULTY)
    await phone.say("/review")
    before = await records(bot)
    await speak("Banana.")
    assert await records(bot) != before
    await phone.press("听错了")
    assert await records(bot) == before
    assert "本轮 1/1" in (await answer_rightly(bot, phone))[-1].text


async def test_a_misheard_answer_is_taken_back_after_a_later_one(bot, phone, speak):
    await start_quiz(bot, phone)
    await speak("Banana.")
    await answer_rightly(bot, phone)
    await phone.press("听错了")
    await answer_rightly(bot, phone)
    assert "小测 3/3" in (await answer_rightly(bot, phone))[-1].text


async def test_a_misheard_answer_is_erased_after_the_round_too(bot, phone, speak):
    await start_quiz(bot, phone)
    cards = await bot.cards()
    await speak("Banana.")
    await phone.say("/stop")
    await phone.press("听错了")
    assert await bot.ratings() == [] and await bot.cards() == cards and await bot.open_question() is None


async def test_a_misheard_answer_stands_once_its_card_is_reviewed_again(bot, phone, speak):
    await start_quiz(bot, phone)
    await speak("Banana.")
    await phone.say("/stop")
    bot.clock.advance(days=1)
    await phone.say("/review fast")
    for _ in CARDS:
        await phone.press("看答案")
        await phone.press("记得")
    (apology,) = await phone.press("听错了")
    assert "改不了" in apology.text and await bot.ratings() == [1, 4, 4]


async def test_the_chat_forgets_a_misheard_message_that_was_answered_as_corrected(bot, phone, speak):
    await speak(FAULTY)
    await phone.press("继续聊")
    await phone.press("听错了")
    assert "exchanges" not in await bot.everything_stored()
    await bot.give_cards(CARDS)
    assert "连续学习" not in (await phone.say("/stats"))[-1].text


async def test_a_misheard_word_that_was_saved_points_to_words(phone, speak):
    await phone.say("/add")
    await speak("Reluctant.")
    assert "/words" in (await phone.press("听错了"))[0].text


async def test_a_spoken_sentence_is_not_scored_on_spelling(phone, speak):
    await phone.say("/score")
    assert "总分 100" in (await speak("I recieve many letters."))[0].text


async def test_speech_does_not_overwrite_a_cards_meaning(bot, phone, speak):
    await bot.give_cards(CARDS[:1])
    await phone.say("/words")
    await phone.press("commute")
    await phone.press("改释义")
    assert "打字" in (await speak("Tong chin."))[0].text and (await bot.cards())["commute"]["chinese"] == "通勤"
    await phone.say("上下班")
    assert (await bot.cards())["commute"]["chinese"] == "上下班"


async def test_a_report_pasted_during_a_round_says_that_the_question_still_waits(bot, phone):
    await start_quiz(bot, phone)
    assert "/stop" in (await phone.one(report())).text and await bot.open_question()
    bot.clock.advance(minutes=30)
    assert "/stop" not in (await phone.one(report(date="2027-02-21"))).text


async def test_a_spoken_example_does_not_start_in_the_middle_of_a_short_opening(phone):
    fault = ("When I was six I watch[G1] a launch, and I sink[P1] of it.", "G1  watch -> watched", "P1  th said as s")
    await phone.say(report(fault))
    assert "✓ When I was six I watched" in (await phone.one("/mistakes")).text


async def test_a_short_note_is_not_zero_minutes(phone, speak):
    await speak("I like green tea a lot.")
    assert "不到 1 分钟" in (await phone.say("/stats"))[-1].text


async def test_a_file_ends_the_wait_for_an_argument(bot, phone):
    await phone.say("/add")
    await phone.send_file("brisk,轻快的".encode(), "a.csv")
    assert (await phone.one("I had a good day.")).text.startswith("Reply to") and await bot.cards() == {}


async def test_a_disputed_pattern_leaves_the_bank_even_after_a_failed_retest(phone):
    await phone.say(FAULTY)
    for text in ("/review", "不会", "/stop"):
        await phone.say(text)
    await phone.press("我没写错")
    assert "空的" in (await phone.one("/mistakes")).text


@pytest.mark.parametrize("label", ["我没写错", "继续聊"])
async def test_buttons_of_an_erased_message_claim_nothing(bot, phone, label):
    await phone.say(FAULTY)
    await phone.say("/forget")
    await phone.press("确认删除")
    assert await phone.press(label) == [] and "过期" in bot.api.toasts[-1]


async def test_a_round_does_not_say_that_all_is_done_while_a_pattern_is_due(bot, phone):
    await phone.say(report(PAST, LEND))
    *_, opening = await phone.say("/review 1")
    assert "到期的有 2 项" in opening.text
    *_, end = await answer_rightly(bot, phone)
    assert "还有 1 项到期" in end.text and "再来一轮" in end.buttons


async def test_a_round_of_one_deck_speaks_of_that_deck_alone(bot, phone):
    await bot.give_cards(CARDS[:1], deck="<a>")
    await bot.give_cards(CARDS[1:])
    await phone.say("/review fast <a>")
    await phone.press("看答案")
    assert "「<a>」里今天到期的" in (await phone.press("记得"))[-1].text


async def test_a_gap_in_a_retest_is_not_shown_as_a_word_with_a_meaning(bot, phone):
    await phone.say(FAULTY)
    while "只填一个词" not in (await phone.say("/review"))[-1].text:
        await phone.say("不会")
        await phone.say("/stop")
    solution = (await bot.open_question()).question.solution
    assert f"\n答案：{solution}\n" in (await phone.say("不会"))[0].text


async def test_speaking_and_retests_count_as_study(bot, phone):
    await phone.say(report(PAST, date="2027-03-01"))
    bot.clock.advance(days=1)
    await phone.say("/review")
    await answer_rightly(bot, phone)
    assert "复习了 1 次" in (await phone.one("/summary")).text
    bot.clock.advance(days=1)
    await phone.say(report(PAST, date="2027-03-03", grammar=5))
    summary = await phone.one("/summary")
    assert "练了 1 次口语" in summary.text and "反复出错：一般过去时" in summary.text
    stats = (await phone.say("/stats"))[-1].text
    assert "连续学习 3 天" in stats

    (export,) = await phone.say("/export json")
    other = bot.phone(7, "han_meimei")
    await other.send_file(export.file[2], "all.json")
    await other.press("导入")
    assert (await other.say("/stats"))[-1].text == stats


async def test_a_flawless_speaking_session_is_a_record(phone):
    await phone.say(report(FLAWLESS))
    assert "/trend" in (await phone.one("/stats")).text


@pytest.mark.parametrize(
    ("command", "said"), [("/stats", "有 2 项到期"), ("/summary", "有 2 项到期"), ("/words", "今天复习")]
)
async def test_imported_cards_are_due_before_review_is_opened(phone, command, said):
    await phone.send_file("brisk,轻快的\ndrowsy,困倦的".encode(), "a.csv")
    await phone.press("导入")
    assert said in (await phone.one(command)).text


async def test_add_holds_a_meaning_to_the_length_that_an_edit_allows(bot, phone):
    assert "太长" in (await phone.one("/add brisk = " + "快" * 301)).text and await bot.cards() == {}
