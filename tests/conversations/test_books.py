import json

import pytest

from coach.cards.books.placement import QUESTIONS
from domain.cards import Item

TODAY = "2027-03-01"


def first_words(lexicon, count, book="cet6"):
    return [word.english for word in lexicon.books.words(book)[:count]]


async def take_the_test(phone, lexicon, knows_up_to):
    ranks = {word.english: word.rank for book in lexicon.books.offered() for word in lexicon.books.words(book)}
    (screen,) = await phone.press("测词汇量")
    missed = []
    for _ in range(QUESTIONS):
        word = screen.text.split()[-1]
        missed += [word] * (ranks[word] > knows_up_to)
        (screen,) = await phone.press("不认识" if word in missed else lexicon.look_up(word).item.chinese[:20])
    return screen


async def test_choosing_a_book_makes_no_cards_and_says_when_it_will_end(bot, database_url, lexicon):
    phone = await bot.start(database_url=database_url)
    assert "六级" in str((await phone.one("/book")).buttons)
    (screen,) = await phone.press("六级")
    total = len(lexicon.books.words("cet6"))
    assert f"还剩 {total}" in screen.text and "每天 20 个，11月24日学完" in screen.text and "模型编写" in screen.text
    assert await bot.cards() == {}
    assert f"还剩 {total}" in (await phone.say("/stats"))[-1].text


@pytest.mark.parametrize("asking", ["/book CET-6", "/book 大学英语六级", "我想背六级单词", "背 CET6 单词吧"])
async def test_a_book_is_asked_for_in_many_ways(phone, asking):
    assert "六级词书" in (await phone.one(asking)).text


@pytest.mark.parametrize(
    ("argument", "answer"),
    [
        ("专八", "没有这本词书"),
        ("GRE", "还没有"),
        ("六级 0", "之间"),
        ("六级 9999", "之间"),
        ("六级 2020-06-13", "今天之后"),
        ("六级 2月30日", "看不懂"),
        ("<b>" * 500, "没有这本词书"),
    ],
)
async def test_bad_input_gets_a_clear_answer_and_changes_nothing(bot, phone, argument, answer):
    assert answer in (await phone.one(f"/book {argument}")).text
    assert (await bot.export())["learner"]["book"] is None


async def test_new_gives_the_commonest_words_up_to_the_days_number(bot, phone, lexicon):
    await phone.say("/book 六级 7")
    assert "还有 2 个" in (await phone.one("/new")).text
    assert "7 个新词学完了" in (await phone.press("下一组"))[0].text
    await phone.say("/new")
    cards = await bot.cards()
    assert list(cards) == first_words(lexicon, 7)
    assert all((card["deck"], card["due"]) == ("六级词书", TODAY) and card["context"] for card in cards.values())
    await phone.press("再多学一组")
    assert len(await bot.cards()) == 12


async def test_new_daily_and_review_share_the_days_number(bot, phone, lexicon):
    await phone.say("/book 六级 10")
    await phone.say("/daily 4")
    await phone.press("完成")
    assert "6 个词书里的新词" in (await phone.one("/review")).text
    assert "学完了" in (await phone.one("/new")).text
    assert list(await bot.cards()) == first_words(lexicon, 10)
    assert {card["deck"] for card in (await bot.cards()).values()} == {"六级词书"}


async def test_days_away_add_no_words(bot, phone):
    await phone.say("/book 六级 5")
    bot.clock.advance(days=30)
    assert "5 个词书里的新词" in (await phone.one("/review")).text


async def test_a_known_or_deleted_word_gives_way_to_the_next_for_good(bot, database_url, lexicon):
    phone = await bot.start(database_url=database_url)
    words = first_words(lexicon, 11)
    await phone.say("/book 六级")
    lesson = await phone.one("/new")
    assert words[5] in (await phone.press(f"认识 {words[0]}"))[0].text
    await phone.say(f"/words {words[1]}")
    await phone.press(f"1. {words[1]}")
    await phone.press("删除")
    await phone.press("确定删除")
    await phone.press("下一组", on=lesson)
    assert list(await bot.cards()) == words[2:]
    assert "已学 9（已掌握 0） · 跳过 2" in (await phone.one("/book")).text


async def test_a_card_in_the_other_dialect_counts_as_learned(bot, phone):
    await bot.give_cards([Item("centre", "中心"), Item("color", "颜色")], review_count=9, stability_days=200, level=7)
    assert "已学 2（已掌握 2）" in (await phone.one("/book 高考")).text


async def test_new_words_wait_for_a_backlog(bot, phone, lexicon):
    await bot.give_cards(lexicon.bank.items[-200:], due_in_days=-3, review_count=1)
    await phone.say("/book 六级")
    assert "先等一等" in (await phone.one("/new")).text
    assert "🆕" not in (await phone.one("/daily")).text
    assert len(await bot.cards()) == 200


async def test_an_exam_date_sets_the_days_number(phone):
    await phone.say("/book 六级")
    await phone.press("考试日期")
    screen = await phone.one("6月13日")
    assert "每天 56 个，6月4日学完" in screen.text and "还有 104 天" in screen.text
    assert "考前学不完" in (await phone.one("/book 3月5日")).text
    assert "考试" not in (await phone.one("/book 每天30个")).text


@pytest.mark.parametrize("knows_up_to", [1500, 6000])
async def test_the_placement_test_skips_what_is_known(bot, phone, lexicon, knows_up_to):
    await phone.say("/book 六级")
    assert "词汇量估计约" in (await take_the_test(phone, lexicon, knows_up_to)).text
    assert 0.7 < (await bot.export())["learner"]["book"]["vocabulary"] / knows_up_to < 1.6
    await phone.press("学新词")
    ranks = {word.english: word.rank for word in lexicon.books.words("cet6")}
    assert all(0.35 < ranks[word] / knows_up_to < 1 for word in await bot.cards())


async def test_a_second_tap_answers_no_second_question(phone):
    await phone.say("/book 六级")
    (question,) = await phone.press("测词汇量")
    data = question.buttons["不认识"]["callback_data"]
    await phone.press(data=data)
    await phone.say("/help")
    assert not any("3/" in shown.text for shown in await phone.press(data=data))


async def test_the_reminder_has_the_books_progress(bot, phone):
    await phone.say("/book 六级")
    bot.clock.advance(days=1)
    bot.clock.now = bot.clock.now.replace(hour=12, minute=1)
    await bot.tick()
    assert "今天还有 20 个新词" in phone.texts[-1]


async def test_the_book_survives_an_export_and_an_import(bot, phone):
    await phone.say("/book 六级 6月13日")
    await phone.press("学新词")
    await phone.press("认识")
    export, other = await bot.export(), bot.phone(7)
    await other.send_file(json.dumps(export).encode(), "peilian.json")
    await other.press("导入")
    assert (await other.one("/book")).text == (await phone.one("/book")).text


@pytest.mark.parametrize("asking", ["/new IELTS", "/new 雅思词汇"])
async def test_an_exam_without_a_book_still_gets_words_of_its_level(bot, phone, asking):
    assert "背整本雅思词书" in (await phone.one(asking)).buttons
    assert {card["level"] for card in (await bot.cards()).values()} == {"B2"}


async def test_topic_knows_an_exam_by_name(phone):
    assert (await phone.one("/topic IELTS")).buttons == (await phone.one("/topic 雅思")).buttons
    assert "雅思" in phone.texts[-1]


async def test_a_quiz_asks_nothing_that_daily_has_just_shown(bot, phone, lexicon):
    await bot.give_cards([item for item in lexicon.bank.items if item.level == "B1"][:5])
    sheet = await phone.one("/daily")
    await phone.say("/quiz")
    for _ in range(3):
        assert f"<b>{(await bot.open_question()).item.english}</b>" not in sheet.html
        await phone.press("不会")


async def test_another_book_does_not_double_the_days_number(bot, phone):
    await phone.say("/book 六级 5")
    await phone.say("/new")
    await phone.say("/book 雅思")
    assert "学完了" in (await phone.one("/new")).text and len(await bot.cards()) == 5
