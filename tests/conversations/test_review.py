from datetime import UTC, datetime
from itertools import pairwise

import pytest

from coach.questions import make_question
from domain.cards import Item
from domain.questions import Format
from tests.support.telegram_rules import Refusal

PURCHASE = Item("purchase", "购买", part_of_speech="v", example="She purchased a ticket.")


@pytest.fixture
def items(lexicon):
    return [item for item in lexicon.bank.items if item.level == "B2"]


@pytest.fixture
def only(monkeypatch):
    def limit_to(*formats):
        monkeypatch.setattr(
            "coach.review.asking.make_question",
            lambda *args, **given: make_question(*args, **given | {"allowed": formats}),
        )

    return limit_to


async def answer_rightly(bot, phone):
    question = (await bot.open_question()).question
    return await (phone.press(question.solution) if question.options else phone.say(question.solution))


async def test_a_whole_round(bot, database_url, items):
    phone = await bot.start(database_url=database_url)
    await bot.give_cards(items[:6])
    await phone.say("复习")
    formats = []
    for _ in range(6):
        formats.append((await bot.open_question()).question.format)
        bot.clock.advance(seconds=15)
        mark, upcoming = await answer_rightly(bot, phone)
        assert mark.text.startswith("✅") and "✓ 记得" in mark.buttons
    assert upcoming.text.startswith("本轮 6/6，用时 1 分 30 秒")
    assert len(set(formats)) >= 3 and all(one != other for one, other in pairwise(formats))
    stored = await bot.export()
    assert await bot.ratings() == [4] * 6 and all(card["due"] > "2027-03-01" for card in stored["cards"])
    assert [(attempt["score"], attempt["max"], attempt["level"]) for attempt in stored["attempts"]] == [(6, 6, "B2")]
    assert stored["events"] == []


async def test_the_most_overdue_come_first_then_the_hardest(bot, phone, items):
    await bot.give_cards(items[:1])
    await bot.give_cards(items[1:2], ease=1.5)
    await bot.give_cards(items[2:3], due_in_days=-5)
    await phone.say("/review")
    asked = []
    for _ in range(3):
        asked.append((await bot.open_question()).item)
        await answer_rightly(bot, phone)
    assert asked == [items[2], items[1], items[0]]


async def test_a_miss_returns_once_and_unscored(bot, phone, items):
    await bot.give_cards(items[:1])
    await phone.say("/review")
    assert "再练一次" in (await phone.press("不会"))[-1].text
    assert (await phone.press("不会"))[-1].text.startswith("本轮 0/1")
    assert await bot.ratings() == [1]


@pytest.mark.parametrize(
    ("answers", "rating"),
    [(["to Purchase"], 4), (["purchace"], 3), (["提示", "purchase"], 3), (["buy", "purchase"], 4), (["table"], 1)],
)
async def test_a_mark_is_saved_as_its_rating(bot, phone, only, answers, rating):
    only(Format.TO_ENGLISH)
    await bot.give_cards([PURCHASE])
    for text in ("/review", *answers):
        assert await bot.ratings() == []
        await phone.say(text)
    assert await bot.ratings() == [rating]


async def test_a_wrong_form_is_noted_as_a_pattern(bot, phone, only):
    only(Format.BLANK)
    await bot.give_cards([PURCHASE])
    await phone.say("/review")
    await phone.say("purchasing")
    assert [mistake["key"] for mistake in (await bot.export())["mistakes"]] == ["word-form"]


async def test_a_made_sentence_goes_through_the_checker(bot, only, endpoint):
    only(Format.MAKE_SENTENCE)
    phone = await bot.start()
    await bot.give_cards([PURCHASE], review_count=8)
    await phone.say("/review")
    assert "要用上" in (await phone.one("I like my new bike.")).text
    assert "Correction: He purchases books online." in (await phone.say("He purchase books online."))[0].text
    await phone.say("/stop")
    await phone.say("/review")
    assert (await bot.open_question()).slot.pattern == "third-person-s"
    await phone.say("/stop")
    bot.clock.advance(days=1)
    await phone.say("/review 1")
    shown = await phone.one("We purchased a house.")
    assert PURCHASE.example in shown.text and await bot.ratings() == [1]
    await phone.press("简单", on=shown)
    await bot.start(endpoint)
    bot.clock.advance(days=30)
    await phone.say("/review 1")
    await phone.say("We purchased a house.")
    assert await bot.ratings() == [1, 5, 4] and await bot.events() == []


async def test_a_rating_can_be_changed_until_the_cards_next_review(bot, phone, items):
    await bot.give_cards(items[:2])
    await phone.say("/review")
    mark, _ = await phone.press("不会")
    await phone.press("简单", on=mark)
    assert await bot.ratings() == [5] and "✓ 简单" in mark.buttons
    card = (await bot.cards())[items[0].english]
    assert card["review_count"] == card["difficulty"] == 1 and card["due"] > "2027-03-05"
    assert (await answer_rightly(bot, phone))[-1].text.startswith("本轮 2/2")
    bot.clock.advance(days=60)
    await phone.say("/daily")
    await phone.press("完成")
    await phone.press("忘了", on=mark)
    assert (await bot.ratings())[0] == 5 and list(mark.buttons) == ["🔊 听"]


async def test_a_double_tap_and_an_old_button_leave_one_review(bot, phone, items):
    await bot.give_cards(items[:3])
    question = await phone.one("/review")
    old = question.buttons["不会"]["callback_data"]
    await phone.after(lambda: (phone.tap("", question, old), phone.tap("", question, old)))
    assert await phone.press(on=question, data=old) == []
    assert await bot.ratings() == [1]
    assert (await answer_rightly(bot, phone))[-1].text.startswith("3/3")


async def test_the_last_answer_replayed_is_neither_marked_again_nor_taken_for_chat(bot, phone, only):
    only(Format.TO_ENGLISH)
    await bot.give_cards([PURCHASE])
    await phone.say("/review")
    bot.api.faults["sendMessage"] = [Refusal("Bad Gateway", 502)]
    assert (await phone.say("purchase"))[-1].text.startswith("本轮 1/1")
    assert await bot.ratings() == [4] and bot.replier.requests == []


async def test_a_round_outlasts_other_commands_and_a_restart(bot, phone, items):
    await bot.give_cards(items[:2])
    first = await phone.one("/review")
    await phone.say("/words")
    await bot.start()
    assert (await phone.one("/review")).text == first.text
    await answer_rightly(bot, phone)
    assert (await phone.one("停")).text.startswith("本轮 1/1")
    assert await bot.ratings() == [4]


async def test_an_idle_round_closes_so_good_morning_is_chat(bot, phone, items):
    await bot.give_cards(items[:2])
    await phone.say("/review")
    await answer_rightly(bot, phone)
    bot.clock.advance(minutes=30)
    assert (await phone.one("Good morning!")).text == "Reply to: Good morning!"
    assert [(attempt["max"], attempt["seconds"]) for attempt in (await bot.export())["attempts"]] == [(1, 0)]


async def test_too_hard_eases_the_round_and_leaves_the_band(bot, phone, items):
    await bot.give_cards(items[:2], review_count=8)
    await phone.say("/review")
    await phone.say("太难了")
    current = await bot.open_question()
    assert current.item == items[0] and current.question.format in (Format.CHOICE, Format.TO_CHINESE)
    assert (await bot.export())["learner"]["output_level"] == "A2-B1"


async def test_a_card_reviewed_elsewhere_meanwhile_is_not_reviewed_twice(bot, phone, items):
    await bot.give_cards(items[:1])
    await phone.say("/review")
    await phone.say("/daily 1")
    await phone.press("完成")
    await answer_rightly(bot, phone)
    assert await bot.ratings() == [4]


async def test_three_hundred_cards_after_thirty_days_give_one_capped_round(bot, phone, items):
    await bot.give_cards(items[:300])
    bot.clock.advance(days=30)
    assert "1/12" in (await phone.one("/review")).text
    for _ in range(12):
        *_, last = await answer_rightly(bot, phone)
    assert last.text.startswith("本轮 12/12") and "288" in last.text and await bot.open_question() is None


async def test_with_nothing_due_it_says_when_and_offers_early_practice(bot, phone, items):
    assert "没有可以复习的卡片" in (await phone.one("/review")).text
    await bot.give_cards(items[:1], due_in_days=4)
    assert "4 天后" in (await phone.one("/review")).text
    assert (await phone.press("提前练"))[0].text.startswith("1/1")


@pytest.mark.parametrize(
    "command", ["/review -3", "/review 0", "/review 1.5", "/review 999", "/review nope", "/daily x"]
)
async def test_a_bad_argument_leaves_the_open_round_alone(bot, phone, items, command):
    await bot.give_cards(items[:2])
    await phone.say("/review")
    before = await bot.open_question()
    assert (await phone.one(command)).markup is None
    assert await bot.open_question() == before


async def test_fast_review_of_one_deck_goes_on_until_it_is_empty(bot, phone, items):
    await phone.say("/settings")
    await phone.press(data="prefer:scheduler:leitner")
    await bot.give_cards(items[:14], deck="Big Deck")
    await bot.give_cards(items[14:16])
    front = await phone.one("/review fast big deck")
    assert items[0].chinese not in front.text
    for rating in ("忘了", *["记得"] * 14):
        (back,) = await phone.press("看答案")
        *_, last = await phone.press(rating, on=back)
    assert last.text.startswith("本轮 13/14") and await bot.ratings() == [1] + [4] * 13


async def test_days_are_study_days(bot, phone):
    await phone.say("/settings")
    await phone.press(data="prefer:scheduler:sm2")
    await bot.give_cards([Item("brisk")])
    for moment in ((1, 13, 0), (2, 12, 54), (5, 16, 30)):  # 21:00, 20:54 and 00:30 in Shanghai
        bot.clock.now = datetime(2027, 3, *moment, tzinfo=UTC)
        await phone.say("/review fast")
        await phone.press("看答案")
        await phone.press("记得")
    assert [review["date"] for review in (await bot.export())["reviews"]] == ["2027-03-01", "2027-03-02", "2027-03-05"]


async def test_switching_the_scheduler_moves_no_date(bot, phone):
    await phone.say("/daily")
    await phone.press("完成")
    before = await bot.cards()
    for name in ("sm2", "ebbinghaus", "leitner"):
        await phone.press(data=f"prefer:scheduler:{name}")
        assert await bot.cards() == before


async def test_daily_keeps_three_places_for_new_items_and_saves_what_is_tapped(bot, phone, items):
    await bot.give_cards(items[:12], review_count=1)
    sheet = await phone.one("单词复习")
    assert sheet.html.count("<tg-spoiler>") == 10 and sheet.text.count("🆕") == 3 and await bot.ratings() == []
    await phone.after(lambda: (phone.tap("2. "), phone.tap("2. ")))
    await phone.after(lambda: (phone.tap("完成"), phone.tap("完成")))
    assert await bot.ratings() == [4, 1, *[4] * 8] and len(await bot.cards()) == 15


async def test_under_ebbinghaus_showing_is_the_review(bot, phone):
    await phone.say("/settings")
    await phone.press(data="prefer:scheduler:ebbinghaus")
    assert (await phone.one("/daily 4")).markup is None
    assert [(card["ebbinghaus_level"], card["due"]) for card in (await bot.cards()).values()] == [(1, "2027-03-02")] * 4


async def test_a_quiz_needs_no_cards_and_moves_the_estimate_and_the_band(bot, database_url):
    phone = await bot.start(database_url=database_url)
    await phone.say("/quiz")
    for _ in range(3):
        assert (await bot.open_question()).question.format in (Format.TO_ENGLISH, Format.BLANK, Format.FIX_ERROR)
        *_, last = await answer_rightly(bot, phone)
    assert "3/3" in last.text and "水平估计：B2" in last.text
    stored = await bot.export()
    assert (stored["checkpoints"][0]["cefr_estimate"], stored["learner"]["output_level"]) == ("B2", "B1-B2")
    await phone.say("/quiz")
    for _ in range(3):
        await phone.press("不会")
    await phone.press("存 ")
    stored = await bot.export()
    assert stored["checkpoints"][1]["estimate_score"] < stored["checkpoints"][0]["estimate_score"]
    assert len(stored["cards"]) == 1


async def test_a_quiz_asks_due_cards_first_and_counts_only_when_finished(bot, phone, items):
    await bot.give_cards(items[:1])
    await phone.say("/quiz")
    assert (await bot.open_question()).item == items[0]
    await answer_rightly(bot, phone)
    assert "不计入" in (await phone.one("/stop")).text
    assert await bot.ratings() == [4] and (await bot.export())["checkpoints"] == []


@pytest.mark.parametrize("scheduler", ["fsrs", "sm2", "ebbinghaus", "leitner"])
async def test_early_practice_again_and_again_in_one_day_moves_a_card_once(bot, phone, only, scheduler):
    only(Format.TO_ENGLISH)
    await phone.say("/settings")
    await phone.press(data=f"prefer:scheduler:{scheduler}")
    await bot.give_cards([PURCHASE], due_in_days=1)
    dates = []
    for _ in range(3):
        await phone.say("/review")
        await phone.press("提前练")
        await phone.say("purchase")
        dates.append((await bot.cards())["purchase"]["due"])
    assert len(set(dates)) == 1 and await bot.ratings() == [4, 4, 4]


async def test_a_right_answer_sent_twice_does_not_fail_the_next_card(bot, phone, only, items):
    only(Format.TO_ENGLISH)
    await bot.give_cards([PURCHASE, items[0]])
    await phone.say("/review")
    await phone.after(lambda: (phone.post("purchase"), phone.post("purchase")))
    assert await bot.ratings() == [4] and (await bot.open_question()).item == items[0]


async def test_an_answer_sent_in_time_counts_after_downtime(bot, phone, only):
    only(Format.TO_ENGLISH)
    await bot.give_cards([PURCHASE])
    await phone.say("/review")
    sent_at = int(bot.clock().timestamp()) + 10
    bot.clock.advance(hours=2)
    await phone.say("purchase", date=sent_at)
    assert await bot.ratings() == [4]
