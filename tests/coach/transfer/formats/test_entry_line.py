import pytest

from coach.transfer.formats import table
from tests.support.card_files import pairs


@pytest.fixture
def read(setting):
    return lambda text: table.read({"words": text.encode()}, setting)


@pytest.mark.parametrize(
    ("line", "english", "sound", "part", "chinese", "note"),
    [
        ("fond [fɔnd] a.(of)喜爱的", "fond", "/fɔnd/", "adj", "喜爱的", "(of)"),
        ("sing [siŋ] v.(sang,sung)唱", "sing", "/siŋ/", "v", "唱", "(sang,sung)"),
        ("datum [ˈdeitəm] (pl data) n. 数据", "datum", "/ˈdeitəm/", "n", "数据", "(pl data)"),
        ("good(better,best)[gud]a.好", "good", "/gud/", "adj", "好", "(better,best)"),
        ("metre (美 meter) [ˈmiːtə] n.米", "metre", "/ˈmiːtə/", "n", "米", "(美 meter)"),
        ("bike = bicycle [baɪk] n.自行车", "bike", "/baɪk/", "n", "自行车", "(= bicycle)"),
        ("realize/-ise v.意识到", "realize", "", "v", "意识到", "(-ise)"),
        ("X-ray [ˈeksrei] n.X 光", "X-ray", "/ˈeksrei/", "n", "X 光", ""),
        ("him [him, 弱 im] pron.他", "him", "/him/", "", "他", ""),
        ("a.m. [ˌeɪ ˈem] n. 上午", "a.m.", "/ˌeɪ ˈem/", "n", "上午", ""),
        ("part 2 [pɑːt] v.分开", "part", "/pɑːt/", "v", "分开", ""),
        ("lie² v.说谎", "lie", "", "v", "说谎", ""),
        ("13、★decade n.十年", "decade", "", "n", "十年", ""),
        ("abroad [E5brC:d] ad.在国外", "abroad", "/əˈbrɔ:d/", "adv", "在国外", ""),
        ("lost [l?st] a.丢失的", "lost", "", "adj", "丢失的", ""),
        ("accent ˈæksent n.口音", "accent", "/ˈæksent/", "n", "口音", ""),
        ("accept [әkˈsept vt.接受", "accept", "/əkˈsept/", "v", "接受", ""),
        ("pear 英[peə] 美[per] 梨", "pear", "/peə/", "", "梨", ""),
        ("ｆｕｌｌ ［ful］ a．满的", "full", "/ful/", "adj", "满的", ""),
        ("water [U] n.水", "water", "", "n", "水", "(U)"),
        ("can modal v. 能", "can", "", "v", "能", ""),
        ("answer n.回答,答案,问题", "answer", "", "n", "回答,答案,问题", ""),
        ("vocabulary n.词汇表", "vocabulary", "", "n", "词汇表", ""),
        ("wow excl. 哇", "wow", "", "", "哇", ""),
        ("quit.vt.放弃", "quit", "", "v", "放弃", ""),
        ("quit 35 V. 放弃", "quit", "", "v", "放弃", "(35)"),
        ("abroad ad 在国外", "abroad", "", "adv", "在国外", ""),
        ("tee [tiː]\nT恤", "tee", "/tiː/", "", "T恤", ""),
        ("colo(u)r n.颜色", "colo(u)r", "", "n", "颜色", ""),
        ("(in)ability to 能力", "(in)ability to", "", "", "能力", ""),
        ("level 2 二级", "level 2", "", "", "二级", ""),
        ("dozen 12个", "dozen", "", "", "12个", ""),
        ("e.g. 例如", "e.g.", "", "", "例如", ""),
        ("I love art. 我爱艺术。", "I love art.", "", "", "我爱艺术。", ""),
        ("Tom is here. Tom在这里。", "Tom is here.", "", "", "Tom在这里。", ""),
    ],
)
def test_a_dictionary_line_is_taken_apart(read, line, english, sound, part, chinese, note):
    bundle = read(line)
    (item,) = (card.item for card in bundle.cards)
    assert (item.english, item.pronunciation, item.part_of_speech) == (english, sound, part)
    assert (item.chinese, item.note, bundle.skipped) == (chinese, note, [])


def test_entries_that_are_broken_or_run_together(read):
    text = "ache [eik]\nvi.痛\nn.疼\nI\npron. 我\naccount n.账(目)；说明(原\n因)\nglad a.高兴的 glass [glɑːs] n.玻璃"
    assert pairs(read(text)) == [
        ("ache", "vi.痛；n.疼"),
        ("I", "我"),
        ("account", "账(目)；说明(原因)"),
        ("glad", "高兴的"),
        ("glass", "玻璃"),
    ]


def test_commas_inside_brackets_make_no_table(read):
    assert pairs(read("go (went, gone) v.去\nsee [siː, si] v.看")) == [("go", "去"), ("see", "看")]


@pytest.mark.parametrize("gap", [" ", "\t"])
def test_headings_become_decks_and_letters_do_not(read, gap):
    text = "#Unit 1\nA\nant 蚂蚁\napple 苹果\nB\nbee 蜜蜂\nbus 公交\n【动物】\ncat 猫\ncow 牛\ndog 狗"
    bundle = read("\n".join(line if line[0] == "#" else line.replace(" ", gap) for line in text.split("\n")))
    assert [card.deck for card in bundle.cards] == ["Unit 1"] * 4 + ["动物"] * 3


def test_a_starred_word_is_tagged_and_homographs_are_one_card(read):
    bundle = read("*bank 1 [bæŋk] n. 银行\nbank 2 [bæŋk] n. 河岸")
    assert (pairs(bundle), bundle.cards[0].tags) == ([("bank", "银行；河岸")], ("重点",))


def test_capitals_tell_words_apart(read):
    rows = "China,中国\nchina,瓷器\nUS,美国\nus,我们\nBill,比尔\nbill,账单\nBrisk,轻快的\nbrisk,敏捷的"
    assert [english for english, _ in pairs(read(rows))] == ["China", "china", "US", "us", "Bill", "bill", "Brisk"]


@pytest.mark.parametrize("odd", ["<!--SR:!2027-01-04,11,250-->x", "tea::cup", "tea (cup", "teacupn.", "tæə"])
def test_what_is_not_plain_english_is_named(read, odd):
    bundle = read(f"apple\t苹果\n{odd}\t茶\npear\t梨")
    english = [card.item.english for card in bundle.cards]
    assert english == ["apple", "tea", "pear"] or (
        english == ["apple", "pear"] and "第 2 行" in bundle.skipped[0].where
    )


def test_an_example_loses_its_number(read):
    (card,) = read('word,trans,example\ncup,n.杯子,"1. a cup of tea\n一杯茶"').cards
    assert (card.item.example, card.item.example_chinese) == ("a cup of tea", "一杯茶")


def test_one_english_row_does_not_turn_the_others_round(read):
    bundle = read("梯子\tladder\n枕头\tpillow\n我请客\tIt is my treat.\nWhy tea?\tI like it very much.")
    assert pairs(bundle)[:3] == [("ladder", "梯子"), ("pillow", "枕头"), ("It is my treat.", "我请客")]
    assert len(bundle.cards) == 4
