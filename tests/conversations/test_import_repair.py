import json

GARBLED = [
    {"id": 1, "english": "fond [fɔnd] a.(of)", "chinese": "喜爱的", "due": "2027-03-09", "review_count": 2},
    {"id": 2, "english": "bank 1", "chinese": "银行", "pronunciation": "/bæŋk/"},
    {"id": 3, "english": "bank 2", "chinese": "河岸", "due": "2027-03-05", "last_reviewed": "2027-02-20"},
    {"id": 4, "english": "him [him,", "chinese": "弱 im] pron.他"},
    {"id": 5, "english": "lantern (lanterns", "chinese": "lamp) n.灯笼"},
    {"id": 6, "english": "<!--SR:!2027-01-04,11,250-->", "chinese": "无"},
    {"id": 7, "english": "level 2", "chinese": "二级"},
]
REVIEWS = [{"card_id": card, "timestamp": f"2027-02-2{card}T12:00:00+08:00", "rating": 4} for card in (1, 2, 3)]


async def imported(phone, content, name):
    await phone.send_file(content.encode(), name)
    return (await phone.press("导入"))[0]


async def test_garbled_cards_are_repaired_with_their_history(bot, phone):
    result = await imported(phone, json.dumps({"format_version": 1, "cards": GARBLED, "reviews": REVIEWS}), "a.json")
    assert len(await bot.cards()) == 7 and "6 张的英文里混着" in result.text
    (again,) = await phone.send_file("fond [fɔnd] a.(of)喜爱的\n*lantern 灯笼".encode(), "list.txt")
    assert "2 张你已经有了" in again.text
    await phone.say("/words")
    before = await bot.cards()
    (offer,) = await phone.press("🔧 修复读错的卡片")
    assert "有 6 张" in offer.text and await bot.cards() == before
    await phone.press("修复")
    cards = await bot.cards()
    meanings = {"fond": "喜爱的", "bank": "银行；河岸", "him": "他", "lantern": "灯笼", "level 2": "二级"}
    assert {english: card["chinese"] for english, card in cards.items()} == meanings
    assert (cards["fond"]["due"], cards["bank"]["due"]) == ("2027-03-09", "2027-03-05")
    reviewed = [review.card_id for review in (await bot.everything_stored())["reviews"]]
    assert reviewed == [cards["fond"]["id"], cards["bank"]["id"], cards["bank"]["id"]]
    assert not (await phone.say("/import"))[0].buttons


async def test_the_preview_can_swap_the_sides(bot, phone):
    (preview,) = await phone.send_file(b"very fast\tat top speed\nvery big\tlarger than life\n", "a.txt")
    assert "· very fast\n    笔记：at top speed" in preview.text
    (swapped,) = await phone.press("对调正反面")
    assert "· at top speed\n    笔记：very fast" in swapped.text
    await phone.press("导入", on=swapped)
    assert set(await bot.cards()) == {"at top speed", "larger than life"}


async def test_capitals_tell_cards_apart_across_imports(bot, phone):
    await imported(phone, "China,中国\nephemeral,短暂的", "a.csv")
    await imported(phone, "china,瓷器\nEphemeral,朝生暮死的", "b.csv")
    await imported(phone, "May\nmay", "c.txt")
    cards = await bot.cards()
    assert set(cards) == {"China", "china", "ephemeral", "May", "may"} and cards["May"]["chinese"] == "五月"
    (again,) = await phone.send_file("china,瓷器\nChina,中国\nmay,\nMay,".encode(), "d.csv")
    assert "4 张你已经有了" in again.text
    await phone.say("/add Ephemeral, china, US, us")
    assert set(await bot.cards()) == {*cards, "US", "us"}
    await phone.press(data=f"words_edit:{cards['china']['id']}:chinese")
    await phone.say("陶瓷")
    assert [(await bot.cards())[english]["chinese"] for english in ("China", "china")] == ["中国", "陶瓷"]


async def test_a_table_with_only_a_header_says_so(phone):
    (answer,) = await phone.send_file(b"word,meaning\n", "a.csv")
    assert "只有表头" in answer.text
