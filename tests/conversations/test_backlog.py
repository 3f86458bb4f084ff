"""One count of what is due, the plan for a backlog, and the order of the queue."""

import re
from datetime import date

from domain.cards import Item
from store import cards, due_cards
from tests.conversations.test_review import answer_rightly
from tests.support.speaking_reports import LEND, PAST, report


def items(lexicon, count):
    return [item for item in lexicon.bank.items if item.level == "C1"][:count]


async def text_of(phone, command):
    return "\n".join(message.text or "" for message in await phone.say(command))


async def clear(phone, sheets):
    for _ in range(sheets):
        await phone.say("/daily 30")
        (done,) = await phone.press("完成")
    return done.text


async def test_every_screen_gives_one_count_and_one_plan(bot, database_url, lexicon):
    phone = await bot.start(database_url=database_url)
    await bot.give_cards(items(lexicon, 100), due_in_days=-9, review_count=3)
    await phone.say(report(PAST, LEND))
    bot.clock.advance(hours=10)
    await bot.tick()
    screens = {"reminder": phone.texts[-1]}
    for command in ("/stats", "/summary", "/daily", "/new", "/review", "/words"):
        screens[command] = await text_of(phone, command)
    for name, text in screens.items():
        assert re.findall(r"有 (\d+) 项", text) == ["102"], name
        assert name == "/words" or "每天 20 张，约 7 天、到3月7日补完" in text, name
    await phone.say("/review 1")
    await phone.press("不会")
    end = (await phone.press("不会"))[-1].text
    assert re.findall(r"有 \d+ 项", end) == re.findall(r"有 \d+ 项", await text_of(phone, "/summary")) == ["有 101 项"]


async def test_new_cards_wait_until_the_backlog_is_cleared(bot, phone, lexicon):
    await bot.give_cards(items(lexicon, 60), due_in_days=-9, review_count=3)
    await phone.send_file("brisk,轻快的\ndrowsy,困倦的".encode(), "a.csv")
    await phone.press("导入")
    assert "🆕" not in await text_of(phone, "/daily 30")
    assert "还有 30 项到期" in (await phone.press("完成"))[0].text
    bot.clock.advance(days=1)
    assert "新词先等一等" in await text_of(phone, "/new")
    assert sum(card["due"] is None for card in (await bot.export())["cards"]) == 2
    assert len(await bot.cards()) == 62
    assert "新词先等一等" not in await clear(phone, 1)
    assert "今天就可以复习" in await text_of(phone, "/new")
    bot.clock.advance(days=1)
    await phone.say("/summary")
    assert all(card["due"] for card in (await bot.export())["cards"])


async def test_the_daily_number_holds_and_a_skipped_day_only_moves_the_end(bot, phone, lexicon):
    await bot.give_cards(items(lexicon, 200), due_in_days=-9, review_count=3, stability_days=200.0)
    assert "每天 40 张，约 7 天、到3月7日" in await text_of(phone, "/summary")
    assert "今天的份已经完成了" in await clear(phone, 2)
    bot.clock.advance(days=1)
    assert "每天 40 张，约 5 天、到3月6日" in await text_of(phone, "/summary")
    bot.clock.advance(days=1)
    assert "每天 40 张，约 5 天、到3月7日" in await text_of(phone, "/summary")


async def test_the_learners_own_word_comes_before_a_sets(bot, phone):
    await phone.say("/new")
    await phone.say("/add brisk = 轻快的")
    bot.clock.advance(days=2)
    await phone.say("/review")
    assert (await bot.open_question()).item.english == "brisk"
    await answer_rightly(bot, phone)
    assert (await bot.open_question()).item.english != "brisk"


async def test_search_ignores_accents_case_and_the_kind_of_apostrophe(bot, database_url):
    phone = await bot.start(database_url=database_url)
    await bot.give_cards([Item("café", "咖啡馆"), Item("naive", "天真的"), Item("one’s own", "100% 自己的")])
    for sought, found in {"cafe": "café", "CAFÉ": "café", "naïve": "naive", "one's": "one’s", "%": "one’s"}.items():
        text = await text_of(phone, f"/words {sought}")
        assert "：1 张" in text and f"1. {found}" in text, sought


async def test_with_no_card_due_it_names_what_comes_next(bot, phone):
    await phone.send_file("\n".join(f"word{letter},词" for letter in "abcdef").encode(), "a.csv")
    await phone.press("导入")
    await phone.say("/settings")
    await phone.press("每日新卡")
    await phone.press("5 张")
    await phone.say("/daily 5")
    async with bot.database.write() as tx:
        due = await due_cards.first(tx, 42, date.max, 10)
        await cards.set_due(tx, [card.id for card in due], date(2027, 4, 1))
    assert "下一批在明天" in await text_of(phone, "/review")
    await phone.say(report(PAST))
    assert "还有错误要巩固" in await text_of(phone, "/review fast")
