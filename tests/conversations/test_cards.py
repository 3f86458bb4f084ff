import pytest

from domain.cards import Item

TOMORROW = "2027-03-02"
PARAGRAPH = "The city introduced stringent rules. Many people remain sceptical about the outcome."


async def test_a_word_is_filled_in_confirmed_and_not_added_twice(bot, database_url):
    phone = await bot.start(database_url=database_url)
    confirmation = await phone.one("/add Deadlines #work")
    card = (await bot.cards())["deadline"]
    assert (card["due"], card["tags"], card["level"]) == (TOMORROW, ["work"], "B1")
    assert card["chinese"] in confirmation.text and card["context"] in confirmation.text and "明天" in confirmation.text
    assert "已经有" in (await phone.one("What does deadline mean?")).text
    assert len(await bot.cards()) == 1


async def test_bare_add_takes_the_next_message(bot, phone):
    await phone.say("/add")
    await phone.say("purchase，give up\nbrisk = 轻快的 <快>")
    cards = await bot.cards()
    assert list(cards) == ["purchase", "give up", "brisk"] and cards["brisk"]["chinese"] == "轻快的 <快>"
    assert await bot.events() == []


async def test_another_sense_is_one_tap_away(bot, phone):
    await phone.say("/add book")
    assert (await bot.cards())["book"]["chinese"] == "书"
    await phone.press("预订")
    assert (await bot.cards())["book"]["chinese"] == "预订"


async def test_a_misspelling_gets_a_suggestion_and_gibberish_a_clear_no(bot, phone):
    assert "没存" in (await phone.one("/add xqzzt")).text
    assert "没存" in (await phone.one("/add neccessary")).text
    assert await bot.cards() == {}
    await phone.press("necessary")
    assert list(await bot.cards()) == ["necessary"]


async def test_a_faulty_sentence_is_not_saved_unasked(bot, phone):
    assert "He goes to school." in (await phone.one("/add He go to school.")).text
    assert await bot.cards() == {}
    await phone.press("存改好的")
    card = (await bot.cards())["He goes to school."]
    assert (card["type"], card["chinese"]) == ("sentence", "")


@pytest.mark.parametrize(
    "asking", [f"/add {PARAGRAPH}", f"{PARAGRAPH} 生词", f"Help me learn the hard words: {PARAGRAPH}"]
)
async def test_a_paragraph_gives_its_hard_words_with_their_sentences(bot, phone, asking):
    await phone.say(asking)
    assert await bot.cards() == {}
    await phone.press("全部保存")
    cards = await bot.cards()
    assert cards["stringent"]["context"] == "The city introduced stringent rules."
    assert "people" not in cards and await bot.events() == []


async def test_a_pasted_article_and_a_forward_offer_words_and_are_never_graded(bot, phone):
    forward = {"type": "hidden_user", "date": 1, "sender_user_name": "Tom"}
    assert "存 stringent" in (await phone.one(PARAGRAPH, forward_origin=forward)).buttons
    assert await bot.cards() == {}
    await phone.say(f"{PARAGRAPH} " * 8)
    await phone.press("挑生词")
    await phone.press("存 stringent")
    assert "stringent" in await bot.cards() and await bot.events() == []


@pytest.mark.parametrize("separator", [", ", " ", "\n"])
async def test_five_hundred_words_are_all_kept_and_enter_a_days_share_at_a_time(bot, phone, lexicon, separator):
    words = sorted((item.english for item in lexicon.bank.items if item.english.isalpha()), key=len)[:500]
    phone.post("/add " + separator.join(words))
    assert "排队" in (await phone.say("/level"))[0].text
    cards = await bot.cards()
    assert len(cards) == 500 and sum(card["due"] == TOMORROW for card in cards.values()) == 20
    bot.clock.advance(days=10)
    await phone.say("/daily 23")
    await phone.press("完成")
    bot.clock.advance(days=1)
    assert "到期的有 20 项" in (await phone.one("/review")).text


async def test_look_ups_save_only_on_a_tap(bot, phone):
    assert "机缘巧合" in (await phone.one("serendipity")).text
    assert "reimburse" in (await phone.one("报销用英语怎么说")).text
    assert await bot.cards() == {} and await bot.events() == []
    await phone.press("存 reimburse")
    await phone.press("存为卡片")
    assert list(await bot.cards()) == ["reimburse", "serendipity"]


async def test_that_means_the_last_reply_which_is_explained_and_not_saved(bot, phone):
    await phone.say("The rules are stringent.")
    assert "严格" in (await phone.one("What does that mean?")).text
    assert await bot.cards() == {}


async def test_a_verb_for_both_parties_takes_the_learners_side(phone):
    assert "I need to claim back my taxi fare." in (await phone.one("I need to 报销 my taxi fare.")).text


async def test_a_chinese_word_in_a_sentence_gets_its_english_and_is_no_mistake(bot, phone):
    block = await phone.one("They will 报销 my costs.")
    assert (
        block.html.startswith("Correction: They will <b>reimburse</b> my costs.\n") and "我没写错" not in block.buttons
    )
    stored = await bot.export()
    assert (stored["events"][0]["verdict"], stored["events"][0]["scores"]["total"], stored["mistakes"]) == (
        "pass",
        100,
        [],
    )
    await phone.press("存 reimburse")
    assert (await phone.press("继续聊"))[0].text == "Reply to: They will reimburse my costs."
    assert (await bot.cards())["reimburse"]["chinese"] == "报销"


async def test_the_endpoint_fills_only_what_is_empty_and_only_with_sound_text(bot, endpoint):
    examples = {
        "gecko": "She found a gecko.",
        "kayak": "He like the kayak.",
        "tadpole": "It is a frog.",
    }
    endpoint.cards = lambda asked: {
        "items": [{"english": word, "chinese": "乱写的", "example": example} for word, example in examples.items()]
    }
    phone = await bot.start(endpoint, llm_uses="cards")
    await phone.say("/add gecko = 壁虎\nkayak = 皮划艇\ntadpole = 蝌蚪")
    cards = await bot.cards()
    assert "乱写的" not in str(cards)
    assert [cards[word]["context"] == example for word, example in examples.items()] == [True, False, False]


async def test_new_teaches_one_set_due_today_and_then_another(bot, phone):
    await phone.say("/new c1")
    first = await bot.cards()
    assert 5 <= len(first) <= 8 and {(card["level"], card["due"]) for card in first.values()} == {("C1", "2027-03-01")}
    await phone.press("再学一组")
    assert len({card["deck"] for card in (await bot.cards()).values()}) == 2


async def test_a_target_exam_steers_new(bot, phone, lexicon):
    await phone.say("/settings")
    await phone.press("目标考试")
    assert "GRE" in (await phone.press("GRE"))[0].text
    await phone.say("/new C1")
    (deck,) = {card["deck"] for card in (await bot.cards()).values()}
    assert "gre" in next(themed.exams for themed in lexicon.bank.sets if themed.theme_chinese == deck)


async def test_a_theme_that_the_bank_lacks(bot, endpoint):
    phone = await bot.start()
    assert "用法" in (await phone.one("/new Z9")).text
    offer = await phone.one("/new 养蜂")
    assert "没有" in offer.text and await bot.cards() == {}
    words = ("hive", "bee", "swarm", "honey", "qzxw")
    items = [{"english": word, "chinese": "蜂", "example": f"We looked at the {word}."} for word in words]
    endpoint.cards = lambda asked: {"items": items}
    await bot.start(endpoint)
    await phone.say("/new 养蜂")
    assert tuple(await bot.cards()) == words[:4]
    await phone.press(next(iter(offer.buttons)), on=offer)
    assert len(await bot.cards()) >= 9


async def test_words_pages_searches_and_filters(bot, database_url, lexicon):
    phone = await bot.start(database_url=database_url)
    await bot.give_cards(lexicon.bank.items[:10], due_in_days=3, deck="旅行 <1>")
    await bot.give_cards([Item("100% sure", "百分之百确定")], due_in_days=-1, difficulty=3)
    assert "11 张（第 1/2 页）" in (await phone.one("/words")).text
    assert "11. " in (await phone.press("下一页"))[0].text
    await phone.press("筛选")
    assert "：10 张" in (await phone.press("#旅行"))[0].text
    counts = {
        "%": 1,
        "SURE": 1,
        "确定": 1,
        "逾期": 1,
        "常错的": 1,
        "A2 单词 未到期": 10,
        "句子": 0,
        "今天加的": 11,
        "2028-01-01": 0,
    }
    for query, count in counts.items():
        assert f"：{count} 张" in (await phone.one(f"/words {query}")).text, query
    await phone.press("搜索")
    assert "含「due」：0 张" in (await phone.one("due")).text


async def test_a_card_can_be_edited_suspended_and_deleted(bot, phone):
    await bot.give_cards([Item("brisk", "快"), Item("calm", "平静")])
    await phone.say("/words brisk")
    await phone.press("1. brisk")
    await phone.press("改释义")
    await phone.say("轻快的 & 活泼的")
    await phone.press("改英文")
    assert "已经有" in (await phone.one("Calm")).text
    await phone.press("改标签")
    await phone.say("#走路, 形容词")
    await phone.press("暂停")
    card = (await bot.cards())["brisk"]
    assert (card["chinese"], set(card["tags"]), card["suspended"]) == ("轻快的 & 活泼的", {"走路", "形容词"}, True)
    assert "1/1" in (await phone.one("/review")).text
    await phone.press("删除")
    assert "brisk" in await bot.cards()
    await phone.press("确定删除")
    assert list(await bot.cards()) == ["calm"]


async def test_another_learners_card_is_out_of_reach(bot, phone):
    await bot.give_cards([Item("brisk", "快")])
    other = bot.phone(7)
    await other.say("/help")
    for data in ("words_card:1:0:0", "words_delete:1:1:0:0", "words_suspend:1:1:0:0", "words_edit:1:note"):
        assert not any("brisk" in answer.text for answer in await other.press(data=data))
    assert not (await bot.cards())["brisk"]["suspended"]


async def test_words_with_only_spaces_between_them_may_be_a_phrase(bot, phone):
    await phone.say("/add kitten pebble")
    assert await bot.cards() == {}
    await phone.press("2 个单词")
    await phone.say("/add CEO, café")
    assert {"kitten", "pebble", "ceo"} < {english.lower() for english in await bot.cards()}
    assert len(await bot.cards()) == 4


async def test_changing_the_sense_and_back_loses_nothing(bot, phone):
    await phone.say("/add deadline")
    before = await bot.cards()
    await phone.say("/add deadline = 死线")
    await phone.press("改为：死线")
    assert (await bot.cards())["deadline"]["chinese"] == "死线"
    await phone.press("改为：")
    assert await bot.cards() == before


@pytest.mark.parametrize("calling_off", ["返回列表", "取消", "/stop"])
async def test_an_edit_that_is_called_off_takes_no_message(bot, phone, calling_off):
    await bot.give_cards([Item("brisk", "快")])
    await phone.say("/words")
    await phone.press("1. brisk")
    await phone.press("改释义")
    await (phone.press(calling_off) if calling_off == "返回列表" else phone.say(calling_off))
    assert (await phone.one("I went to the park.")).text.startswith("Reply")
    assert (await bot.cards())["brisk"]["chinese"] == "快"


async def test_a_double_tap_teaches_one_set(bot, phone):
    offer = await phone.one("/review")
    await phone.after(lambda: (phone.tap("学一组", offer), phone.tap("学一组", offer)))
    assert len({card["deck"] for card in (await bot.cards()).values()}) == 1
