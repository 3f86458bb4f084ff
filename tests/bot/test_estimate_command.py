import json

import pytest

from bot.commands import estimate as command
from bot.settings import Settings
from domain.errors import SetupError
from domain.levels import Cefr
from tests.support.doubting import doubting_checker
from training.levels.texts import read_texts

BEGINNER = (
    "My best friend is Li Na.She have long hair and big eyes.She very like sing and dance.We often play together."
    "Her English is very good,she always help me.I don’t have sister."
)


@pytest.fixture
def run(checker, monkeypatch, tmp_path):
    monkeypatch.setattr(command, "load_checker", lambda _: checker)
    monkeypatch.chdir(tmp_path)

    def estimate(contents, *, as_json=True):
        for name, content in contents.items():
            if content is not None:
                (tmp_path / name).write_bytes(content)
        command.estimate(Settings(), [(tmp_path / name).relative_to(tmp_path) for name in contents], as_json=as_json)

    return estimate


def records(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_a_short_essay_gets_one_score_in_every_encoding(run, capsys):
    encodings = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252"]
    run({encoding: BEGINNER.encode(encoding) for encoding in encodings})
    first, *others = records(capsys)
    assert first == {"file": "utf-8", "level": "A1", "score": pytest.approx(1.2, abs=0.3), "confidence": "low"}
    assert others == [first | {"file": encoding} for encoding in encodings[1:]]


def test_the_encoders_doubt_counts_where_there_is_one(run, capsys, monkeypatch, nlp):
    essay = next(text for text in read_texts("essay") if text.level is Cefr.B1)
    for doubted in ({}, {"[a-z]*e": 0.9}):
        monkeypatch.setattr(command, "load_checker", lambda _, doubted=doubted: doubting_checker(nlp, doubted))
        run({"a.txt": " ".join(essay.parts).encode()})
    trusted, doubted = records(capsys)
    assert trusted["score"] > doubted["score"]


def test_stray_control_codes_change_nothing(run, capsys):
    run({"clean": BEGINNER.encode(), "stray": f"\x1b[31m{BEGINNER}\x1b[0m\x00".encode()})
    clean, stray = records(capsys)
    assert clean["score"] == stray["score"]


def test_a_file_with_hardly_any_english_is_unknown(run, capsys):
    run({"empty": b"", "hello": b"Hello there.", "chinese": "我喜欢学英语。".encode(), "noise": b"asdf qwrt " * 30})
    assert [(record["level"], record["score"]) for record in records(capsys)] == [("unknown", None)] * 4


def test_plain_lines_are_tab_separated(run, capsys):
    run({"a.txt": BEGINNER.encode(), "b.txt": b""}, as_json=False)
    first, second = (line.split("\t") for line in capsys.readouterr().out.splitlines())
    assert (first[:2], first[3], second) == (["a.txt", "A1"], "low", ["b.txt", "unknown", "-", "low"])


def test_unreadable_files_are_named_and_the_rest_are_rated(run, capsys, tmp_path):
    (tmp_path / "folder").mkdir()
    with pytest.raises(SetupError) as raised:
        run({"gone.txt": None, "folder": None, "essay.docx": b"PK\x03\x04 I like tea", "good.txt": BEGINNER.encode()})
    gone, folder, document = str(raised.value).splitlines()
    assert "读不了 gone.txt" in gone and "folder 是文件夹" in folder and "essay.docx 不是纯文本" in document
    assert [record["file"] for record in records(capsys)] == ["good.txt"]
