"""The values of a data line or a row of data.csv: checking them, and writing them."""

import re
from collections.abc import Mapping
from datetime import date

from coach.text.dates import DateError, parse_date
from domain.speaking import NATIVE, SCORED, SpeakingSession

KEYS = ("date", "cefr", "ielts", *SCORED)
VERSION = 2
NA = "NA"
_NOT_RATED = frozenset({"na", "n/a", "n.a.", "n.a"})
_PLACEHOLDER = re.compile(r"<[^<]*>|\[[^\[]*\]|\{[^{]*\}|^(?:y{4}.*|[x_?.…]+|n{1,2}|tbd)(?:/\d+)?$", re.IGNORECASE)
_LONGEST_CEFR = 40
_SHOWN = 24


class Faulty(ValueError):
    """Each problem is Chinese, and names the value and what it should be."""

    def __init__(self, *problems: str, is_template: bool = False) -> None:
        super().__init__("；".join(problems))
        self.problems, self.is_template = problems, is_template


def session_of(values: Mapping[str, str]) -> SpeakingSession:
    """With no number and no text. Every fault is reported, not only the first."""
    version = values.get("v", "1")
    if not re.fullmatch(r"v?[12](?:\.0)?", version):
        raise Faulty(f"不认识这个报告版本（v={version[:_SHOWN]}），我只能读 v=1 和 v=2")
    if blanks := [key for key in KEYS if _PLACEHOLDER.search(values.get(key, ""))]:
        raise Faulty(f"这是没填写的模板：{'、'.join(blanks)} 还是占位符", is_template=len(blanks) > len(KEYS) / 2)
    missing = [key for key in KEYS if not values.get(key)]
    problems = [f"缺少 {'、'.join(missing)}"] if missing else []
    for key in KEYS:
        try:
            if key not in missing:
                _check(key, values[key])
        except Faulty as fault:
            problems += fault.problems
    if problems:
        raise Faulty(*problems)
    scores = {key: _score(key, values[key]) for key in SCORED}
    return SpeakingSession(0, _date(values["date"]), _cefr(values["cefr"]), _ielts(values["ielts"]), scores)


def values_of(session: SpeakingSession) -> dict[str, str]:
    """As data.csv holds them."""
    ielts = NA if session.ielts is None else str(float(session.ielts))
    scores = {key: NA if session.scores[key] is None else str(session.scores[key]) for key in SCORED}
    return {"date": session.date.isoformat(), "cefr": session.cefr, "ielts": ielts, **scores}


def data_line(session: SpeakingSession) -> str:
    values = values_of(session)
    if session.scores[NATIVE] is not None:
        values[NATIVE] += "/100"
    return " | ".join([f"v={VERSION}", *(f"{key}={value}" for key, value in values.items())])


def _check(key: str, text: str) -> None:
    if key in SCORED:
        _score(key, text)
    else:
        {"date": _date, "cefr": _cefr, "ielts": _ielts}[key](text)


def _date(text: str) -> date:
    try:
        return parse_date(text)
    except DateError as error:
        raise Faulty(f"date={text[:_SHOWN]} {error}，应写成 2026-06-14 这样") from None


def _cefr(text: str) -> str:
    # A sign in front would be a formula in the spreadsheet that opens data.csv.
    if len(text) > _LONGEST_CEFR or not text[0].isalnum() or re.search(r"[|=\n]", text):
        raise Faulty(f"cefr={text[:_SHOWN]} 不像等级，应写成 B1、B1+ 这样")
    return text.upper() if re.fullmatch(r"[abc][12][+-]?", text) else text


def _ielts(text: str) -> float | None:
    if text.lower() in _NOT_RATED:
        return None
    number = re.fullmatch(r"(\d(?:[.,]\d{1,2})?)0*(?: ?/ ?9(?:\.0)?)?", text, re.ASCII)
    if not number or (band := float(number[1].replace(",", "."))) > 9:
        raise Faulty(f"ielts={text[:_SHOWN]} 不对，应是 0–9 的数字，例如 5.5")
    return band


def _score(key: str, text: str) -> int | None:
    lowest, highest = (0, 100) if key == NATIVE else (1, 10)
    bare = re.sub(rf" ?/ ?{highest}$", "", re.sub(r" ?\([^()]*\)$", "", text))
    if bare.lower() in _NOT_RATED:
        return None
    number = re.fullmatch(r"(-?\d{1,9})(?:[.,]0{1,2})?", bare, re.ASCII)
    if not number or not lowest <= int(number[1]) <= highest:
        fault = "超出范围" if number else "不对"
        raise Faulty(f"{key}={text[:_SHOWN]} {fault}，应是 {lowest}–{highest} 的整数或 NA")
    return int(number[1])
