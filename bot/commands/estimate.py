"""`peilian estimate`: each file is one learner's writing, and gets one line. Stores nothing."""

import json
import re
import sys
from pathlib import Path

from bot.engines import load_checker
from bot.settings import Settings
from coach.assessment import cefr
from coach.assessment.cefr.writing import samples_of_writing
from coach.checker.assembly import rule_checker
from coach.lexicon.bank import load_bank
from coach.lexicon.word_levels import WordLevels
from coach.text.decoding import decode_text
from domain.errors import SetupError

_MOST_BYTES = 1_000_000  # far more than is read of it
_DOCUMENTS = (b"PK\x03\x04", b"%PDF-", b"\xd0\xcf\x11\xe0", b"{\\rtf")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_MOST_CONTROL = 0.03  # a stray one is harmless


def estimate(settings: Settings, files: list[Path], *, as_json: bool) -> None:
    checker = load_checker(settings)
    rules, levels = rule_checker(checker.nlp), WordLevels(load_bank().levels())
    problems = []
    for file in files:
        try:
            text = _read(file)
        except SetupError as error:
            problems.append(str(error))
            continue
        result = cefr.estimate(samples_of_writing(text, rules, checker, levels), chat=False)
        print(_json_line(file, result) if as_json else _line(file, result), flush=True)
    if problems:
        raise SetupError("\n".join(problems))


def _read(file: Path) -> str:
    try:
        if str(file) == "-":
            raw = sys.stdin.buffer.read(_MOST_BYTES)
        else:
            with file.open("rb") as stream:
                raw = stream.read(_MOST_BYTES)
    except IsADirectoryError as error:
        raise SetupError(f"{file} 是文件夹：请给出里面的文件，例如 {file / '*.txt'}。") from error
    except OSError as error:
        raise SetupError(f"读不了 {file}（{error.strerror}）：请检查文件路径和权限。") from error
    text = decode_text(_whole_lines(raw))
    if raw.startswith(_DOCUMENTS) or len(_CONTROL.findall(text)) > _MOST_CONTROL * len(text):
        raise SetupError(f"{file} 不是纯文本：请把它另存为 UTF-8 编码的 .txt 再试。")
    return text


def _whole_lines(raw: bytes) -> bytes:
    """Drop a line that the size limit cut. Half a character would make the file look like another encoding."""
    return raw if len(raw) < _MOST_BYTES else raw.rpartition(b"\n")[0] or raw


def _json_line(file: Path, result: cefr.Estimate | None) -> str:
    level, score, confidence = (result.level, result.score, result.confidence) if result else ("unknown", None, "low")
    record = {"file": str(file), "level": level, "score": score, "confidence": confidence}
    return json.dumps(record, ensure_ascii=False, separators=(",", ":"))


def _line(file: Path, result: cefr.Estimate | None) -> str:
    if result is None:
        return f"{file}\tunknown\t-\tlow"
    return f"{file}\t{result.level}\t{result.score:.2f}\t{result.confidence}"
