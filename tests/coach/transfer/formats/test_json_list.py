import json

import pytest

from coach.transfer.format import Unreadable
from coach.transfer.pipeline.reading import read_upload
from tests.support.card_files import pairs

PAIRS = [("kettle", "水壶"), ("name", "名字")]


@pytest.fixture
def read(setting):
    def read(value):
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, indent=1)
        return read_upload("list.json", text.encode(), setting)

    return read


def nested(word, meaning):
    parts = {
        "sentence": {"sentences": [{"sContent": f"That is the {word}.", "sCn": f"那是{meaning}。"}], "desc": "例句"},
        "usphone": "'ketl",
        "phrase": {"phrases": [{"pContent": f"a {word}", "pCn": "一个"}], "desc": "短语"},
        "trans": [{"tranCn": meaning, "descOther": "英释", "pos": "n", "descCn": "中释", "tranOther": "a thing"}],
    }
    return {"wordRank": 1, "headWord": word, "content": {"word": {"wordHead": word, "content": parts}}, "bookId": "B"}


@pytest.mark.parametrize(
    "value",
    [
        [{"name": word, "trans": [meaning], "usphone": "x"} for word, meaning in PAIRS],
        [{"word": word, "translations": [{"translation": meaning, "type": "n"}]} for word, meaning in PAIRS],
        {"name": "My list", "data": {"list": [{"单词": word, "释义": {"n": [meaning]}} for word, meaning in PAIRS]}},
        [{"front": meaning, "back": word} for word, meaning in PAIRS],
        dict(PAIRS),
        {word: {"meaning": meaning} for word, meaning in PAIRS},
        PAIRS,
        [" ".join(pair) for pair in PAIRS],
        "\n".join(json.dumps(nested(*pair)) for pair in PAIRS),
    ],
    ids=range(9),
)
def test_the_shapes_of_lists(read, value):
    bundle = read(value)
    assert (pairs(bundle), bundle.skipped) == (PAIRS, [])


def test_a_nested_entry_gives_its_parts(read):
    (item,) = (card.item for card in read([nested(*PAIRS[0])]).cards)
    assert (item.part_of_speech, item.pronunciation, item.collocations) == ("n", "/'ketl/", ("a kettle",))
    assert (item.example, item.example_chinese, item.note) == ("That is the kettle.", "那是水壶。", "")


def test_units_are_decks(read):
    bundle = read({"Unit 1": [{"word": "tea"}], "Unit 2": [{"word": "cup"}]})
    assert [card.deck for card in bundle.cards] == ["Unit 1", "Unit 2"]


def test_a_broken_entry_is_named(read):
    bundle = read('{"word": "tea"}\n{"word": "cu\n{"word": "pot"}\n{"trans": "空"}\n{"word": "jug"}')
    assert (len(bundle.cards), [one.where for one in bundle.skipped]) == (3, ["list.json 第 2 行", "list.json 第 4 行"])


@pytest.mark.parametrize(
    ("value", "cause"),
    [([{"name": "Alice", "age": 30}], "没认出"), ({"port": 80}, "没认出"), ('[{"word": "tea"},\n{"wo', "第 2 行")],
)
def test_other_json_is_refused_with_the_cause(read, value, cause):
    with pytest.raises(Unreadable, match=cause):
        read(value)
