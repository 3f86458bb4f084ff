from concurrent.futures import ThreadPoolExecutor

import pytest

from coach.lexicon.glossary import glossary
from coach.lexicon.glosses import glosses_in
from domain.cards import CardCategory, Item
from domain.levels import Cefr


@pytest.fixture(params=["lexicon", "lexicon_without_dictionary"])
def either(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize(
    ("typed", "english", "gloss"),
    [
        ("went", "go", "去"),
        ("Children", "child", "孩子"),
        ("interesting", "interesting", "有趣的"),
        ("glasses", "glasses", "眼镜"),
        ("color", "color", "颜色"),
        ("realise", "realise", "意识到"),
        ("podcasts", "podcast", "播客"),
        ("monday", "Monday", "星期一"),
        ("bank", "bank", "银行"),
        ("book", "book", "书"),
        ("commute", "commute", "通勤"),
        ("to purchase", "purchase", "购买"),
        ("gave up", "give up", "放弃"),
        ("made up her mind", "make up one's mind", "拿定主意"),
        ("credit cards", "credit card", "信用卡"),
    ],
)
def test_a_word_gives_its_lemma_and_commonest_sense(either, typed, english, gloss):
    item = either.look_up(typed).item
    assert item.english == english
    assert gloss in item.chinese.split("；")


@pytest.mark.parametrize(
    "typed",
    ["", "?!", "asdfgh", "teh", "untill", "occured", "buyed", "neccessary", "你好", "'; --", "\ud83d", "a " * 500],
)
def test_gibberish_and_misspellings_give_nothing(either, typed):
    assert either.look_up(typed) is None


def test_a_bank_item_gains_its_pronunciation(lexicon):
    item = lexicon.look_up("ubiquitous").item
    assert (item.pronunciation, item.level) == ("/juːˈbɪkwɪtəs/", Cefr.C1)
    assert item.example == lexicon.bank.find("ubiquitous").example


def test_a_dictionary_word_is_filled_in_without_web_snippets(lexicon):
    entry = lexicon.look_up("defenestration")
    assert (entry.item.chinese, entry.item.part_of_speech, entry.item.level) == ("扔出窗外", "n", Cefr.C2)
    assert entry.item.example == ""
    assert "光合效应" not in lexicon.meanings("photosynthesis")
    assert "命令" not in str(lexicon.look_up("cat"))


def test_other_senses_are_offered(lexicon):
    assert "预订" in [sense.chinese for sense in lexicon.look_up("book").other_senses]
    assert "弹簧" in [sense.chinese for sense in lexicon.look_up("spring").other_senses]


def test_a_phrasal_verb_is_marked_as_one(either):
    assert either.look_up("wind down").item.category is CardCategory.PHRASAL_VERB


def test_a_translation_is_split_into_clean_glosses():
    text = "vt. 给...上色, 结帐(口语)\\nn. (Jones)人名；琼斯\\n[法] 引渡\\n[网络] 上色器\\ngo的过去式"
    found = [(gloss.chinese, gloss.part_of_speech, gloss.is_jargon) for gloss in glosses_in(text)]
    assert found == [("给……上色", "v", False), ("结账", "v", False), ("引渡", "", True)]


def test_every_glossary_entry_is_well_formed():
    items = [item for senses in glossary().values() for item in senses]
    parts = ("", "n", "v", "adj", "adv", "prep", "conj", "phr")
    assert [item for item in items if item.part_of_speech not in parts or item.chinese.isascii()] == []


@pytest.mark.parametrize(
    ("chinese", "best"),
    [
        ("报销", {"reimburse", "claim back"}),
        ("加班", {"work overtime"}),
        ("外卖", {"takeout", "takeaway"}),
        ("尷尬", {"embarrassed", "awkward"}),
        ("性价比", {"value for money"}),
        ("高鐵", {"high-speed rail"}),
        ("方便", {"convenient"}),
        ("你好！", {"hello"}),
        ("东西", {"thing"}),
        ("开始", {"begin", "start"}),
        ("好", {"good"}),
    ],
)
def test_chinese_gives_the_plain_english_first(either, chinese, best):
    items = either.from_chinese(chinese)
    assert items[0].english in best
    assert len(items) <= 5


@pytest.mark.parametrize("text", ["", "hello", "这不是一个词而是一句话"])
def test_what_is_no_chinese_word_gives_nothing(lexicon, text):
    assert lexicon.from_chinese(text) == []


def test_meanings_come_from_every_source(lexicon):
    assert {"银行", "河岸"} <= lexicon.meanings("banks")
    assert {"书", "预订"} <= lexicon.meanings("book")
    assert {"有趣的", "有趣", "有意思"} <= lexicon.meanings("interesting")


def test_traditional_script_is_simplified_and_simplified_is_kept(lexicon):
    assert lexicon.to_simplified("乾淨的頭髮, OK") == "干净的头发, OK"
    assert lexicon.to_simplified("著名的乾隆") == "著名的乾隆"
    assert lexicon.to_simplified("什么, 怎麼") == "什么, 怎么"


@pytest.mark.parametrize(
    ("answer", "item", "is_fair"),
    [
        ("buy", Item("purchase", "购买"), True),
        ("bought", Item("purchase", "購買", part_of_speech="v"), True),
        ("start", Item("begin", "开始"), True),
        ("effect", Item("affect", "影响"), False),
        ("affect", Item("effect", "影响"), False),
        ("purchased", Item("purchase", "购买"), False),
        ("colour", Item("color", "颜色"), False),
        ("sell", Item("purchase", "购买"), False),
        ("reserve", Item("book", "书"), False),
        ("", Item("book", "书"), False),
    ],
)
def test_synonyms(either, answer, item, is_fair):
    assert either.are_synonyms(answer, item) is is_fair


def test_a_misspelling_is_no_word_and_has_a_suggestion(lexicon):
    assert [lexicon.is_word(word) for word in ("Effect", "defenestration", "untill", "teh")] == [
        True,
        True,
        False,
        False,
    ]
    assert lexicon.suggest("neccessary")[0] == "necessary"


def test_hard_words_come_in_order_with_their_sentence(either):
    first = "Dr. Zhou said that droughts had exacerbated things in Guangzhou."
    second = "Farmers bore the brunt of the drought and recieve no help."
    items = either.hard_words_in(f"{first} {second}\nSee https://example.com/ubiquitous now.", Cefr.B1)
    assert [(item.english, item.example) for item in items] == [
        ("drought", first),
        ("exacerbate", first),
        ("bear the brunt", second),
    ]
    assert not any(item.example_chinese for item in items)


def test_threads_share_it(lexicon):
    words = ["went", "bank", "crane", "teh", "apples"] * 20
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lexicon.look_up, words)) == [lexicon.look_up(word) for word in words]


def test_a_long_list_gets_the_items_that_look_ups_give(either):
    words, earlier = ["deadlines", "Deadline", "went", "go", "books", "xqzzt", "gave up", "Give up", "deadlines"], {}
    entries = map(either.look_up, words)
    assert [either.item_for(word, earlier) for word in words] == [entry and entry.item for entry in entries]
    assert earlier["deadline"] is either.item_for("deadlines", earlier)


def test_words_found_in_batches_get_the_items_that_look_ups_give(either):
    words = ["deadlines", "went", "books", "xqzzt", "", "gave up", "Give up", "苹果", "crane"]
    words += [item.english for item in either.bank.items[:120]] + ["Deadline", "go", "bank"]
    assert list(either.items_for(words)) == [entry and entry.item for entry in map(either.look_up, words)]
