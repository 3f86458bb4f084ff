import csv
import io
from dataclasses import replace
from datetime import date, datetime

import openpyxl
import pytest
from hypothesis import given

from coach.transfer import limits
from coach.transfer.format import Unreadable
from coach.transfer.formats import table
from domain.bundle import Bundle
from domain.cards import Card, Item, Progress
from tests.support.card_files import bundles, by_english, histories, pairs

CLEAN = "word,meaning,due\napple,苹果,2026-05-03\ngive up,放弃,2026-06-21\n"
PAIRS = [("apple", "苹果"), ("give up", "放弃")]


@pytest.fixture
def read(setting):
    return lambda content: table.read({"words": content.encode() if isinstance(content, str) else content}, setting)


def workbook(**sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


@given(bundle=bundles())
def test_round_trip(setting, bundle):
    written = table.write(bundle, setting)
    back = table.read(written, setting)
    assert list(by_english(back).values()) == list(by_english(bundle).values())
    assert histories(back) == histories(bundle)
    assert [review.created_at for review in back.reviews] == [review.created_at for review in bundle.reviews]
    assert not back.skipped
    (content,) = written.values()
    assert content.startswith(b"\xef\xbb\xbfenglish,chinese,")
    cells = [cell for row in csv.reader(io.StringIO(content.decode("utf-8-sig"))) for cell in row]
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)


def test_our_csv_survives_a_spreadsheet(setting, read):
    card = Card(1, Item("=SUM(A1)", "n. 求和"), Progress(date(2026, 5, 3)), date(2026, 5, 1), tags=("two words",))
    (content,) = table.write(Bundle([card]), setting).values()
    resaved = content.decode("utf-8-sig").replace("2026-05-0", "2026/5/").replace(",", ";").replace("2.5", "2,5")
    assert read(resaved.encode("gb18030")).cards == [card]


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(encoding) for encoding in ("gb18030", "utf-16", "utf-8-sig")),
        *(CLEAN.replace(",", delimiter) for delimiter in (";", "\t", "|", "，", ", ")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n\n", "\n,,\n", ",,\n", "\r\r\n")),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "我的生词本,,\n导出时间,2026-05-01,\n\n" + CLEAN,
        CLEAN + "word,meaning,due\nTotal,2,3\n",
        f"```csv\n{CLEAN}```",
        CLEAN.replace("apple", "\x1b[32m**ap\u200bple**\x1b[0m\x00"),
        CLEAN.replace("word,meaning,due", "单词 (Word),中文释义,下次复习日期"),
        CLEAN.replace("word,meaning,due", " Back ,FRONT,Next Review"),
        CLEAN.replace("word,meaning", "meaning,word"),
        "序号,到期,中文,英文\n1,2026/5/3,苹果,apple\n2,2026年6月21日,放弃,give up",
        "# 单词\n\n| word | meaning | due |\n|---|:-:|---|\n"
        "| **apple** | 苹果 | 2026-05-03 |\n| give up | 放弃 | 2026-06-21 |",
        "word,meaning,due,word,meaning,due\napple,苹果,2026-05-03,give up,放弃,2026-06-21",
        CLEAN.replace("apple", "<b>apple</b>&nbsp;").replace("苹果", '"苹果" '),
        workbook(
            Sheet1=[
                ["四级"],
                [],
                [None, "单词", "释义", "due"],
                [None, *PAIRS[0], date(2026, 5, 3)],
                [None, *PAIRS[1], 46194],
            ]
        ),
    ],
    ids=lambda content: ascii(content[:40]) if isinstance(content, str) else None,
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, content):
    assert [(card.item.english, card.progress.due) for card in read(CLEAN).cards] == [
        ("apple", date(2026, 5, 3)),
        ("give up", date(2026, 6, 21)),
    ]
    assert read(content) == read(CLEAN)


@pytest.mark.parametrize(
    ("may", "june"),
    [
        ("2026.5.3", "20260621"),
        ("03/05/2026", "21/06/2026"),
        ("5/3/26", "6/21/26"),
        ("03.05.2026", "2026-06-21 00:00:00"),
        ("3 May 2026", '"June 21st, 2026"'),
        ("03-May-26", "２０２６－０６－２１"),
        ("2026-05-02T23:30:00Z", "2026-06-21T00:00:00Z"),
        (str(int(datetime.fromisoformat("2026-05-03T12:00+08:00").timestamp())), "46194"),
    ],
)
def test_spellings_of_dates(read, may, june):
    assert read(CLEAN.replace("2026-05-03", may).replace("2026-06-21", june)) == read(CLEAN)


def test_a_date_that_could_be_either_way_round_is_not_guessed(read):
    with pytest.raises(Unreadable, match="第 2 行的「03/05/2026」分不清是 3 月 5 日还是 5 月 3 日"):
        read(CLEAN.replace("2026-05-03", "03/05/2026"))


@pytest.mark.parametrize(
    "text",
    [
        "apple,苹果\ngive up,放弃",
        "苹果\tapple\n放弃\tgive up",
        "apple,苹果\n放弃,give up",
        "My Word List\n1,apple,苹果\nUnit 2\n2,give up,放弃",
        "生字,我的理解\napple,苹果\ngive up,放弃",
        "Name,中文\napple,苹果\ngive up,放弃",
        "apple\t苹果\tgive up\t放弃",
        "English,Chinese (Simplified),apple,苹果\nEnglish,Chinese (Simplified),give up,放弃",
        "英语,中文(简体),apple,苹果\n英语,中文(简体),give up,放弃",
        "apple 苹果\ngive up 放弃",
        "apple = 苹果\ngive up=放弃",
        "我的单词表\nUnit 1\n1. apple [ˈæpl] n. 苹果\n2、give up /ɡɪv ʌp/ v.放弃",
        "- [ ] **apple** - 苹果\n- give up（放弃）",
        "苹果 apple\n放弃：give up",
        "apple\n苹果\n\ngive up\n/ɡɪv ʌp/\nv. 放弃",
        "1, apple  ['æpl]\nn. 苹果\n\n2, give up\n放弃",
        "apple 苹果  give up 放弃",
        "单词：apple\n释义：苹果\n\n单词：give up\n释义：放弃",
        "apple\t苹果\ngive up 放弃",
        workbook(Sheet=[["apple 苹果"], ["give up 放弃"]]),
    ],
    ids=lambda content: ascii(content[:40]) if isinstance(content, str) else None,
)
def test_lists_without_a_header_that_we_know(read, text):
    bundle = read(text)
    assert (pairs(bundle), bundle.skipped) == (PAIRS, [])


@pytest.mark.parametrize(
    "text",
    [
        "apple\ngive up\n",
        "Word\napple\ngive up",
        "1. apple\n2. give up",
        "word,count\napple,3\ngive up,9",
        "单词,释义\napple,\ngive up,",
    ],
)
def test_words_alone_have_no_meaning_yet(read, text):
    assert pairs(read(text)) == [("apple", ""), ("give up", "")]


@pytest.mark.parametrize("text", ["A\na\napple\nB\nbrisk", "word,meaning\nA,\na,\napple,\nb,\nbrisk,"])
def test_a_lone_letter_is_a_heading_but_the_word_a_is_a_card(read, text):
    assert pairs(read(text)) == [("a", ""), ("apple", ""), ("brisk", "")]


@pytest.mark.parametrize(
    ("line", "item"),
    [
        ("record n. 记录 v. 录制", Item("record", "n. 记录 v. 录制")),
        ("pen /pen/ n. 钢笔", Item("pen", "钢笔", part_of_speech="n", pronunciation="/pen/")),
        ("modern art 现代艺术", Item("modern art", "现代艺术")),
        ("T-shirt T恤", Item("T-shirt", "T恤")),
        ("vitamin A 维生素A", Item("vitamin A", "维生素A")),
        ("and/or 和/或", Item("and/or", "和/或")),
        ("word,单词", Item("word", "单词")),
        ("abandon,放弃,抛弃\nabandon,放弃", Item("abandon", "放弃；抛弃")),
        ("suspended,词", Item("suspended", "词")),
        ("Sales [...] in May.\tSales fell in May.<br>下降", Item("Sales fell in May.", "下降", "sentence")),
        ("annual report", Item("annual report")),
        ("long words 长单词", Item("long words", "长单词")),
        ("hasty* {ˈheɪsti} 仓促的", Item("hasty", "仓促的", pronunciation="/ˈheɪsti/")),
        ("5G network 5G网络", Item("5G network", "5G网络")),
        ("take off (phr v) 起飞", Item("take off", "起飞", part_of_speech="phr")),
        ("luck - 运气 - I found it by luck.", Item("luck", "运气", example="I found it by luck.")),
        ("record,n. 记录\\nv. 录制", Item("record", "n. 记录；v. 录制")),
        ("a <b> c & d,符号", Item("a <b> c & d", "符号")),
        ("=1+1,二", Item("=1+1", "二")),
        ("-ing,进行时", Item("-ing", "进行时")),
        ("Well, I think so. 嗯，我想是的。", Item("Well, I think so.", "嗯，我想是的。", "sentence")),
        ("brisk\tquick and active", Item("brisk", note="quick and active")),
        ("brisk  quick and active", Item("brisk", note="quick and active")),
    ],
)
def test_what_is_part_of_the_word(read, line, item):
    assert [card.item for card in read(line).cards] == [item]


def test_every_column_finds_its_place(read):
    (card,) = read(
        "#,单词,音标,词性,解释,例句,翻译,笔记,分类,等级,单元,标签,出处,复习次数,间隔,ease,暂停,due\n"
        '1,brisk,"英:/brɪsk/ 美:/brɪsk/",形容词,轻快的,We took a brisk walk.,我们快步走。,'
        '好记,天气,b2,U1,"a,b",课本,3,10天,230%,是,2026-05-15'
    ).cards
    assert card.item == replace(
        Item("brisk", "轻快的", level="B2", part_of_speech="adj", pronunciation="/brɪsk/", note="好记\n出处：课本"),
        example="We took a brisk walk.",
        example_chinese="我们快步走。",
    )
    assert (card.deck, card.tags, card.suspended) == ("U1", ("a", "b", "天气"), True)
    assert (card.progress.last_reviewed, card.progress.review_count, card.progress.ease) == (date(2026, 5, 5), 3, 2.3)


def test_a_broken_row_is_named_and_the_rest_is_kept(read):
    bundle = read('word,meaning,due\n"pear,梨,\n,空,\napple,苹果,someday\nplum,"李子\n梅子",\n')
    assert pairs(bundle) == [("apple", "苹果"), ("plum", "李子；梅子")]
    assert [(skipped.where, skipped.why.partition("」")[0]) for skipped in bundle.skipped] == [
        ("words 第 2 行", '「"pear,梨,'),
        ("words 第 3 行", "「空"),
        ("words 第 4 行", "「someday"),
    ]


def test_dates_without_a_header_are_pointed_out(read):
    bundle = read(CLEAN.partition("\n")[2])
    assert (pairs(bundle), [skipped.where for skipped in bundle.skipped]) == (PAIRS, ["words 第 3 列"])


def test_each_sheet_is_a_deck(read):
    bundle = read(workbook(水果=[PAIRS[0], [True, "真的"]], 短语=[["单词", "释义"], PAIRS[1]], 成绩=[[1, 2], [3, 4]]))
    assert [(card.item.english, card.deck) for card in bundle.cards] == [
        ("apple", "水果"),
        ("true", "水果"),
        ("give up", "短语"),
    ]
    assert [skipped.where for skipped in bundle.skipped] == ["words「成绩」"]


@pytest.mark.parametrize(
    "content",
    [
        "",
        "It was a bright day, and the birds were singing.\nNobody came to the door, so we left.",
        "Python 是一种编程语言，很多人都在用它写程序。\n今天天气很好，我们去公园玩。",
        "import os\nimport sys\n\ndef main():\n    return os.name",
        "2026-01-01 12:00:00 INFO started\n2026-01-01 12:00:01 ERROR failed to open, retrying",
        "name,age,city\nAlice,30,Paris\nBob,25,Rome",
        "name,job,city\nAlice,nurse,Paris\nBob,cook,Rome",
        "Item,Date,Amount\nCoffee,2026-01-01,3.5",
        "姓名,性别\n" + "".join(f"张{name},male\n" for name in "一二三四五六七"),
        '{"apple": "苹果"}',
        "[server]\nport = 80\nhost = example.com",
        bytes(range(256)) * 20,
    ],
    ids=lambda content: ascii(content[:30]) if isinstance(content, str) else None,
)
def test_other_files_are_not_word_lists(read, content):
    assert read(content) is None


def test_spreadsheets_that_cannot_be_read_say_what_to_do(read):
    with pytest.raises(Unreadable, match="另存为"):
        read(b"\xd0\xcf\x11\xe0" + "Workbook".encode("utf-16-le"))
    with pytest.raises(Unreadable, match="已损坏"):
        read(workbook(Sheet=PAIRS)[:-30])


def test_too_many_rows_are_refused(read):
    with pytest.raises(limits.TooBig):
        read("apple,苹果\n" * (limits.USUAL.rows + 1))


def test_one_endless_line_is_refused(read):
    with pytest.raises(Unreadable, match="每行一个词"):
        read("apple " * 100_000)


def test_a_sign_and_a_number_can_be_a_card(read):
    assert pairs(read(CLEAN + "+1,同意,"))[-1] == ("+1", "同意")
