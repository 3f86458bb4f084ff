import sqlite3
from contextlib import closing
from datetime import date

import pytest

from coach.transfer.format import Unreadable
from coach.transfer.formats import anki, obsidian, table
from coach.transfer.formats.anki import text_export
from coach.transfer.formats.kindle import reader as kindle
from coach.transfer.formats.review_log import markdown as review_log
from coach.transfer.formats.youdao import reader as youdao
from domain.cards import Item, Progress
from tests.support.card_files import pairs

MARCH_1_MS = 1_772_366_400_000
VOCAB = f"""
PRAGMA journal_mode = WAL;
CREATE TABLE WORDS (id TEXT PRIMARY KEY, word TEXT, stem TEXT, lang TEXT, category INTEGER, timestamp INTEGER);
CREATE TABLE LOOKUPS (id TEXT, word_key TEXT, book_key TEXT, dict_key TEXT, pos TEXT, usage TEXT, timestamp INTEGER);
CREATE TABLE BOOK_INFO (id TEXT PRIMARY KEY, asin TEXT, guid TEXT, lang TEXT, title TEXT, authors TEXT);
INSERT INTO BOOK_INFO (id, title) VALUES ('a', 'The Quiet Harbour'), ('b', 'Night Trains');
INSERT INTO WORDS VALUES
    ('en:lingered', 'lingered', 'linger', 'en', 0, 0), ('en:lingers', 'lingers', 'linger', 'en', 0, 0),
    ('en:quay', 'quay', NULL, 'en-GB', 100, 0), ('zh:踌躇', '踌躇', '踌躇', 'zh', 0, 0),
    ('fr:quai', 'quai', 'quai', 'fr', 0, 0), ('en:', '', '', 'en', 0, 0);
INSERT INTO LOOKUPS (word_key, book_key, usage, timestamp) VALUES
    ('en:lingered', 'a', ' The fog\nlingered. ', {MARCH_1_MS}), ('en:lingers', 'b', 'Doubt lingers.', {MARCH_1_MS + 1});
"""
BOOK = """<?xml version="1.0" encoding="GBK"?>
<wordbook><item>
  <word>linger</word><trans><![CDATA[vi. 逗留；徘徊]]></trans><phonetic><![CDATA[['lɪŋgə, 'lɪŋɡɚ]]]></phonetic>
  <tags>考研;易错</tags><progress>1</progress>
</item><item><word>R&D</word><trans>研发</trans><phonetic><![CDATA[[]]]></phonetic><tags>未分组</tags></item>
<item><word>broken</trans></item>
<item><word>踌躇</word><trans>hesitate</trans></item>
<item><word>cut off</word><trans><![CDATA[切"""


@pytest.fixture
def vocab(tmp_path):
    with closing(sqlite3.connect(tmp_path / "vocab.db")) as database:
        database.executescript(VOCAB)
    return (tmp_path / "vocab.db").read_bytes()


def test_kindle_gives_english_stems_with_their_sentences(vocab, setting):
    bundle = kindle.read({"system/vocabulary/vocab.db": vocab}, setting)
    linger, quay = bundle.cards
    assert linger.item == Item("linger", example="The fog lingered.", note="Doubt lingers.")
    assert (linger.deck, linger.tags) == ("The Quiet Harbour", ("Night Trains",))
    assert (linger.created, linger.progress, linger.suspended) == (date(2026, 3, 1), Progress(None), False)
    assert (quay.item, quay.suspended) == (Item("quay"), True)
    assert [skipped.why for skipped in bundle.skipped] == [
        "这条生词记录是空的",
        "有 2 个词不是英语，例如「踌躇」「quai」",
    ]


def test_a_kindle_file_cut_short_says_so(vocab, setting):
    with pytest.raises(Unreadable, match="重新复制"):
        kindle.read({"vocab.db": vocab[:6000]}, setting)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16"])
def test_youdao_keeps_every_whole_item(setting, encoding):
    bundle = youdao.read({"单词本.xml": BOOK.encode(encoding)}, setting)
    assert pairs(bundle) == [("linger", "逗留；徘徊"), ("R&D", "研发"), ("hesitate", "踌躇")]
    first, second, _ = bundle.cards
    assert (first.item.pronunciation, first.item.part_of_speech) == ("/'lɪŋgə/", "v")
    assert (first.deck, first.tags, second.deck, second.item.pronunciation) == ("考研", ("易错",), "", "")
    assert [skipped.why for skipped in bundle.skipped] == ["「broken」的 XML 不完整", "「cut off」的 XML 不完整"]


def test_youdao_expands_no_entity(setting):
    content = b'<!DOCTYPE wordbook [<!ENTITY a "apple">]><wordbook><item><word>&a;</word></item></wordbook>'
    with pytest.raises(Unreadable, match="ENTITY"):
        youdao.read({"book.xml": content}, setting)


@pytest.mark.parametrize("reader", [anki, text_export, kindle, obsidian, review_log, table, youdao])
def test_no_reader_takes_the_files_of_another(vocab, setting, reader):
    files = {kindle: vocab, youdao: BOOK.encode(), table: "apple,苹果".encode(), None: b""}
    assert (
        reader.read({str(n): content for n, (own, content) in enumerate(files.items()) if own is not reader}, setting)
        is None
    )
