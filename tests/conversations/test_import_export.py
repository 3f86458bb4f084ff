import json

import pytest

from tests.support.histories import unzipped, zipped
from tests.support.telegram_rules import Refusal

WORDS = "单词,释义\nbrisk,轻快的 <快>\ndeadline,\n".encode("gb18030")


async def test_a_file_is_previewed_and_stored_only_on_a_tap(bot, database_url):
    phone = await bot.start(database_url=database_url)
    (preview,) = await phone.send_file(WORDS, "四级.csv")
    assert "2 张卡片" in preview.text and "轻快的 <快>" in preview.text and "截止" in preview.text
    assert await bot.cards() == {} and "brisk" not in str(await bot.everything_stored())
    await bot.start()
    phone.tap("导入", on=preview)
    (result,) = await phone.press("导入", on=preview)
    cards = await bot.cards()
    assert "已导入 2 张卡片" in result.text and "截止" in cards["deadline"]["chinese"]
    assert "offers" not in await bot.everything_stored()
    (again,) = await phone.send_file(WORDS, "四级.csv")
    assert "2 张你已经有了" in again.text and not again.buttons


async def test_cancelling_stores_nothing(bot, phone):
    (preview,) = await phone.send_file(WORDS, "a.csv")
    accept = preview.buttons["导入"]["callback_data"]
    await phone.press("取消")
    await phone.press(data=accept)
    assert await bot.cards() == {} and "过期" in bot.api.toasts[-1]


async def test_unseen_cards_enter_a_days_share_at_a_time_starting_today(bot, phone):
    await phone.say("/review")
    await phone.send_file("".join(f"word{number},词{number}\n" for number in range(50)).encode(), "a.csv")
    await phone.press("导入")
    await phone.press("开始复习")
    dues = [card["due"] for card in (await bot.cards()).values()]
    assert (dues.count("2027-03-01"), dues.count(None)) == (20, 30)


async def test_a_replay_reports_the_first_import_again(bot, phone):
    await phone.send_file(WORDS, "a.csv")
    bot.api.faults["editMessageText"] = [Refusal("Bad Gateway", 502)]
    (result,) = await phone.press("导入")
    assert "已导入 2 张卡片" in result.text and len(await bot.cards()) == 2


async def test_every_skipped_record_is_named(phone):
    content = json.dumps({"format_version": 1, "cards": [{"english": "tea"}, *[{}] * 8]}).encode()
    (preview,) = await phone.send_file(content, "<a>.json")
    _, listed = await phone.press("导入")
    assert "<a>.json cards 第 2 条：缺少 english" in preview.text and "还有 3 处" in preview.text
    assert listed.file[2].decode().count("缺少 english") == 8


@pytest.mark.parametrize(
    ("content", "advice"),
    [(bytes(21 * 2**20), "媒体"), (b"", "空的"), (zipped({"a.bin": bytes(9)}), "Anki")],
    ids=["too big", "empty", "unknown"],
)
async def test_a_file_that_cannot_be_imported_gets_advice(phone, content, advice):
    (answer,) = await phone.send_file(content, "deck.apkg")
    assert advice in answer.text and not answer.buttons


async def test_every_export_is_one_tap_away(bot, phone):
    await phone.say("/add deadline")
    await phone.say("He go to school.")
    choices = await phone.one("/export")
    answers = {label: (await phone.press(label, on=choices))[0] for label in choices.buttons}
    assert "还没有" in answers.pop("口语记录").text
    assert [answer.file[1].rpartition(".")[2] for answer in answers.values()] == ["json", "csv", "apkg", *["zip"] * 4]
    assert json.loads(answers["全部数据"].file[2]) == await bot.export()
    assert "english-learning/dashboard.md" in unzipped(answers["Obsidian"].file[2])
    assert (await phone.one("/export Anki")).file[1] == "peilian-anki-2027-03-01.apkg"
    assert "没有「<pdf>」" in (await phone.one("/export <pdf>")).text


async def test_real_use_comes_back_whole_after_forgetting(bot, phone):
    for text in ("/add deadline", "He go to school.", "He goes to school.", "/strictness lenient", "/remind 7:15"):
        await phone.say(text)
    await phone.say("I have many informations about the meeting.")
    await phone.edit("She like the meeting very much.")
    before = await bot.export()
    saved = (await phone.one("/export json")).file[2]
    await phone.say("/forget")
    await phone.press("确认删除")
    await phone.send_file(saved, "peilian.json")
    await phone.press("导入")
    after = await bot.export()
    for everything in (before, after):
        everything["cards"][0].pop("id")
        everything["sightings"].sort(key=str)
    assert after == before and before["mistakes"]
