import io
import struct
import tracemalloc
import zipfile
from dataclasses import replace

import openpyxl
import pytest

from coach.transfer import limits
from coach.transfer.format import Unreadable
from coach.transfer.pipeline.opening import open_path, open_upload
from coach.transfer.pipeline.reading import read_path, read_upload
from domain.learner import Learner
from tests.support.histories import NOW, ZONE, setting_for, unzipped, zipped

SETTING = setting_for(Learner(1, NOW, ZONE))
WORDS = "english,chinese\nbrisk,轻快的\n".encode()
BOX = b'[{"item": "viable", "level": "C1", "box": 2, "added": "2027-01-02", "due": "2027-03-04"}]'


def names_in(content):
    with open_upload("a.zip", content) as files:
        return list(files)


def english_in(name, content):
    return [card.item.english for card in read_upload(name, content, SETTING).cards]


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_chinese_names_are_read_though_the_zip_does_not_say_how(encoding):
    name = "单词/四级.csv".encode(encoding)
    content = zipped({"x" * len(name): WORDS}).replace(b"x" * len(name), name)
    assert names_in(content) == ["a.zip/单词/四级.csv"]


def test_litter_and_media_are_left_out_but_a_hidden_data_folder_is_not():
    litter = ["__MACOSX/._a.csv", "v/.DS_Store", "v/.obsidian/x.json", "v/~$a.xlsx", "v/a.PNG", "v/.trash/b.md"]
    kept = {"v/.schema": b"2", ".coach/data/events.jsonl": b"{}"}
    assert names_in(zipped(dict.fromkeys(litter, b"x") | kept)) == ["a.zip/.coach/data/events.jsonl", "a.zip/v/.schema"]


def test_a_name_never_leaves_its_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    content = zipped({"../../up.csv": WORDS, "/abs/x.csv": WORDS, "win\\..\\y.csv": WORDS})
    assert names_in(content) == ["a.zip/abs/x.csv", "a.zip/up.csv", "a.zip/win/y.csv"]
    assert english_in("a.zip", content) == ["brisk"] * 3
    assert list(tmp_path.iterdir()) == []


def test_several_formats_are_found_at_any_depth_and_under_any_name():
    inner = zipped({"a/b/c/d/progress (1).txt": BOX})
    bundle = read_upload("x.bin", zipped({"one/inner.zip": inner, "two/list.csv": WORDS, "README.txt": "hi"}), SETTING)
    assert ([card.item.english for card in bundle.cards], bundle.skipped) == (["viable", "brisk"], [])
    assert len(bundle.formats) == 2 and len({card.id for card in bundle.cards}) == 2


def test_a_folder_reads_like_its_zip(tmp_path):
    (tmp_path / "deep/er").mkdir(parents=True)
    (tmp_path / "deep/er/vocab-box.json").write_bytes(BOX)
    (tmp_path / "list.zip").write_bytes(zipped({"list.csv": WORDS}))
    (tmp_path / "loop").symlink_to(tmp_path)
    assert [card.item.english for card in read_path(tmp_path, SETTING).cards] == ["viable", "brisk"]


def test_a_damaged_zip_among_sound_files_is_named():
    bundle = read_upload("a.zip", zipped({"list.csv": WORDS, "cut.zip": zipped({"b": WORDS})[:40]}), SETTING)
    assert [(one.where, "损坏" in one.why) for one in bundle.skipped] == [("a.zip/cut.zip", True)]
    assert len(bundle.cards) == 1


def test_a_big_anki_package_loses_its_media_before_it_is_read(tmp_path):
    path = tmp_path / "deck.apkg"
    path.write_bytes(zipped({"collection.anki2": b"cards", "0": bytes(21 * limits.MEGABYTE)}, zipfile.ZIP_STORED))
    with open_path(path) as files:
        assert zipfile.ZipFile(io.BytesIO(files["deck.apkg"])).namelist() == ["collection.anki2"]


def encrypted():
    content = bytearray(zipped({"a.csv": WORDS}))
    content[content.index(b"PK\x01\x02") + 8] |= 1
    return bytes(content)


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)}) if depth else WORDS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "空的"),
        (bytes(range(256)) * 4, "没认出"),
        (zipped({}), "没认出"),
        (b'{"name": "some other program"}', "没认出"),
        (zipped({"a.csv": WORDS})[:-30], "损坏"),
        (encrypted(), "密码"),
        (zipped({"a.csv": WORDS}, zipfile.ZIP_BZIP2), "压缩方式"),
        (b"Rar!\x1a\x07\x01\x00" + bytes(50), "RAR"),
        (nested(limits.DEEPEST_ZIP + 1), "4 层"),
        (b'{"format_version": 2, "cards": []}', "升级"),
        (b'{"format_version": 1,\n"cards": [{"english": "a', "第 2 行"),
        (b'{"format_version": 1, "cards": ' + b"[" * 100_000, "嵌套"),
        (b"\r" * (limits.USUAL.lines + 1), "行的上限"),
        (b"word\n" * (limits.USUAL.rows + 500), "100,000"),
        (b'{"timestamp":"2027-01-01","verdict":"pass"}\n' * (2 * limits.USUAL.rows + 2), "100,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(content, cause):
    with pytest.raises(Unreadable, match=cause):
        read_upload("file", content, SETTING)


def test_zips_may_be_nested_up_to_the_limit():
    assert english_in("a.zip", nested(limits.DEEPEST_ZIP)) == ["brisk"]


def swollen_workbook():
    openpyxl.Workbook().save(empty := io.BytesIO())
    sheet = b"<worksheet><sheetData><row>" + b"<c/>" * 2_900_000 + b"</row></sheetData></worksheet>"
    return zipped(unzipped(empty.getvalue()) | {"xl/worksheets/sheet1.xml": sheet})


@pytest.mark.parametrize(
    ("make", "is_small_host", "cause"),
    [
        (lambda: zipped({"a.txt": b"word " * 4_000_000}), False, "大得不正常"),
        (swollen_workbook, False, "大得不正常"),
        (lambda: zipped({"a.txt": b"word " * 1_000_000}), True, "4 MB"),
        (lambda: "brisk 轻快的\n".encode() * 99_000, True, "80,000 行"),
    ],
    ids=["zip", "workbook", "text on a small host", "list on a small host"],
)
def test_what_would_not_fit_in_memory_is_refused_before_it_is_read(make, is_small_host, cause):
    content = make()
    tracemalloc.start()
    with pytest.raises(limits.TooBig, match=cause):
        read_upload("file", content, replace(SETTING, is_small_host=is_small_host))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * limits.MEGABYTE


def test_a_small_host_takes_fewer_cards():
    content = b"word\n" * (limits.SMALL_HOST.rows + 1)
    with pytest.raises(limits.TooBig, match="20,000 条"):
        read_upload("a.txt", content, replace(SETTING, is_small_host=True))
    assert english_in("a.txt", content) == ["word"]


def test_a_garbled_card_is_cleaned_or_named_in_a_format_of_exact_fields_too():
    box = BOX.replace(b"viable", "fond [fɔnd] a.(of)".encode())[:-1] + b', {"item": "<!--SR:!1-->", "box": 1}]'
    bundle = read_upload("vocab-box.json", box, SETTING)
    assert [(card.item.english, card.progress.box) for card in bundle.cards] == [("fond", 2)]
    assert "SR:" in bundle.skipped[0].where


def test_too_many_files_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "current", lambda: replace(limits.USUAL, files=10))
    with pytest.raises(limits.TooBig, match="文件太多"):
        names_in(zipped({f"{number}.md": b"x" for number in range(11)}))


@pytest.mark.parametrize(("claimed", "cause"), [(limits.USUAL.unpacked + 1, "256 MB"), (100, "损坏")])
def test_a_zip_that_unpacks_to_too_much_costs_no_memory_whatever_size_it_claims(claimed, cause):
    content = bytearray(zipped({"a.csv": bytes(30 * limits.MEGABYTE)}))
    struct.pack_into("<I", content, content.index(b"PK\x01\x02") + 24, claimed)
    tracemalloc.start()
    with pytest.raises(Unreadable, match=cause):
        read_upload("a.zip", bytes(content), SETTING)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * limits.MEGABYTE
