"""Parses dates, numbers and names as people, spreadsheets and other programs' JSON spell them."""

import math
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time
from enum import StrEnum
from functools import lru_cache
from typing import Any, TypeVar, cast
from zoneinfo import ZoneInfo

from coach.scheduling.study_day import study_day
from coach.text import dates
from coach.text.shortening import one_line
from coach.transfer.format import Setting

E = TypeVar("E", bound=StrEnum)

_ABSENT = frozenset(("", "-", "--", "—", "–", "~", "/", "na", "n/a", "#n/a", "nan", "none", "null", "无"))
_YES = frozenset(("true", "yes", "y", "1", "是", "√", "✓", "暂停", "已暂停", "suspended"))
_LONGEST_VALUE = 60
_PLAIN_NUMBER = re.compile(r"[0-9]{1,9}(?:\.[0-9]{1,2})?")
_NUMBER = re.compile(r"([+-]?[\d.,]+(?:e[+-]?\d+)?) ?(%|d|days?|天|次)?")


class BadValue(ValueError):
    """One value or record cannot be read. The message is Chinese."""


class UnclearDate(BadValue):
    """A date in which either number could be the month."""


class Dates:
    """Reads the dates of one file as study days."""

    def __init__(self, zone: ZoneInfo, texts: Iterable[str] = ()) -> None:
        self._zone = zone
        self._days: dict[str, date | None] = {}
        self._is_day_first = dates.day_comes_first(texts)

    def read(self, text: str) -> date | None:
        if text not in self._days:
            self._days[text] = None if is_absent(text) else day_of(read_time(text, self._is_day_first), self._zone)
        return self._days[text]


def read_time(text: str, is_day_first: bool | None = None) -> date | datetime:
    try:
        return dates.read_time(text, is_day_first=is_day_first)
    except dates.DateError as error:
        fault = UnclearDate if isinstance(error, dates.AmbiguousDate) else BadValue
        raise fault(f"{quoted(text)}{error}，请写成 2026-05-08 这样") from error


def day_of(written: date | datetime, zone: ZoneInfo) -> date:
    """Convert a date or time to the learner's study day. Midnight stands for a date with no time, and keeps its day."""
    if not isinstance(written, datetime):
        return written
    is_as_written = written.tzinfo is None or written.hour == written.minute == 0
    return written.date() if is_as_written else study_day(written, zone.key)


def is_absent(text: str) -> bool:
    return len(text) < 8 and _normal(text) in _ABSENT


def is_yes(text: str) -> bool:
    return bool(text) and _normal(text) in _YES


def read_number(text: str, *, is_whole: bool = False) -> float | None:
    """Parse a number. A comma parts thousands in a whole number, and is the decimal point in any other."""
    if _PLAIN_NUMBER.fullmatch(text):
        return float(text)
    if (plain := _normal(text)) in _ABSENT:
        return None
    if found := _NUMBER.fullmatch(re.sub(r"(?<=\d)[ '](?=\d{3})", "", plain)):
        digits = found[1]
        if re.fullmatch(r"\d{1,3}(?:,\d{3})+\.\d*", digits):
            digits = digits.replace(",", "")
        elif is_whole and re.fullmatch(r"[1-9]\d{0,2}(?:[,.]\d{3})+", digits):
            digits = re.sub("[,.]", "", digits)
        with suppress(ValueError):
            if math.isfinite(number := float(digits.replace(",", "."))) and number >= 0:
                return number / 100 if found[2] == "%" else number
    raise BadValue(f"{quoted(text)}不是能看懂的数字")


def text(value: Any) -> str:
    return value.strip() if isinstance(value, str) else str(value) if isinstance(value, int | float) else ""


def texts(value: Any) -> tuple[str, ...]:
    return tuple(filter(None, map(text, value if isinstance(value, list) else [value])))


def mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def number(value: Any, least: float, most: float) -> float | None:
    """Read a value as a number. None if it is not one, or is outside these bounds."""
    if type(value) in (int, float):
        return value if least <= value <= most else None
    try:
        found = float(text(value))
    except ValueError:
        return None
    return found if math.isfinite(found) and least <= found <= most else None


def member(kind: type[E], value: Any) -> E | None:
    return cast(E | None, _member(kind, value)) if isinstance(value, str) else None


def as_moment(value: Any, setting: Setting) -> datetime:
    """Parse a value as a time in UTC. One with no zone is in the learner's, and noon stands for an unknown hour."""
    if not text(value):
        raise BadValue("值是空的")
    found = read_time(text(value))
    at = found if isinstance(found, datetime) else datetime.combine(found, time(12))
    return (at if at.tzinfo else at.replace(tzinfo=setting.zone)).astimezone(UTC)


def as_day(value: Any, setting: Setting) -> date | None:
    return None if is_absent(text(value)) else day_of(read_time(text(value)), setting.zone)


def quoted(text: str) -> str:
    return f"「{one_line(text[:200], 41)}」"


@lru_cache(1024)
def _member(kind: type[StrEnum], name: str) -> StrEnum | None:
    wanted = re.sub(r"[\s_–-]+", "-", name.strip().lower())
    return next((one for one in kind if one.lower().replace("_", "-") == wanted), None)


def _normal(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text[:_LONGEST_VALUE]).lower().split()).strip("'\"[]")
