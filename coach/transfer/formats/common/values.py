"""Dates and numbers as people and spreadsheets spell them."""

import math
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from coach.scheduling.study_day import study_day

FIRST_DAY, LAST_DAY = date(1971, 1, 1), date(2200, 1, 1)

_ABSENT = frozenset(("", "-", "--", "—", "–", "~", "/", "na", "n/a", "#n/a", "nan", "none", "null", "无"))
_YES = frozenset(("true", "yes", "y", "1", "是", "√", "✓", "暂停", "已暂停", "suspended"))
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_EXCEL_DAY_ZERO = date(1899, 12, 30)
_LONGEST_DATE = 60
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)(?!\d)|(\d{4})(\d\d)(\d\d)(?!\d)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\d)")
_DAY_MONTH = re.compile(
    r"(?:[a-z]+,? )?(?P<day>\d\d?)(?:st|nd|rd|th|\.)?[ -](?P<month>[a-z]{3})[a-z.,]*[ -](?P<year>\d+)"
)
_MONTH_DAY = re.compile(r"(?:[a-z]+,? )?(?P<month>[a-z]{3})[a-z.]* (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d+)")
_WITH_ZONE = re.compile(r"[t ]\d\d:\d\d.*(?:z|[+-]\d\d:?\d\d)$")
_PLAIN_NUMBER = re.compile(r"[0-9]{1,9}(?:\.[0-9]{1,2})?")
_NUMBER = re.compile(r"([+-]?[\d.,]+(?:e[+-]?\d+)?) ?(%|d|days?|天|次)?")


class BadValue(ValueError):
    """The message is Chinese and quotes the value."""


class AmbiguousDate(BadValue):
    pass


class Dates:
    """The dates of one file. One that can only be day first, or month first, settles the order for all."""

    def __init__(self, zone: ZoneInfo, texts: Iterable[str] = ()) -> None:
        self._zone = zone
        self._days: dict[str, date | None] = {}
        pairs = [(int(m[1]), int(m[3])) for text in set(texts) if (m := _YEAR_LAST.match(_normal(text)))]
        orders = {first > 12 for first, second in pairs if min(first, second) <= 12 < max(first, second) <= 31}
        self._is_day_first = orders.pop() if len(orders) == 1 else None

    def read(self, text: str) -> date | None:
        if text not in self._days:
            self._days[text] = self._checked(text)
        return self._days[text]

    def _checked(self, text: str) -> date | None:
        if (plain := _normal(text)) in _ABSENT:
            return None
        try:
            day = self._read(plain)
        except AmbiguousDate:
            raise
        except (ValueError, OverflowError):
            day = None
        if day is None or not FIRST_DAY <= day <= LAST_DAY:
            raise BadValue(f"{quoted(text)}不是能看懂的日期")
        return day

    def _read(self, text: str) -> date | None:
        if _WITH_ZONE.search(text):
            with suppress(ValueError):
                return self._day_of(datetime.fromisoformat(text.upper()))
        if found := _YEAR_FIRST.match(text):
            return date(*(int(part) for part in found.groups() if part))
        if found := _YEAR_LAST.match(text):
            return self._year_last(found)
        if found := _DAY_MONTH.match(text) or _MONTH_DAY.match(text):
            return date(_year(found["year"]), _MONTHS.index(found["month"]) + 1, int(found["day"]))
        if re.fullmatch(r"\d{5}(?:[.,]\d+)?", text):
            return _EXCEL_DAY_ZERO + timedelta(int(text[:5]))
        if re.fullmatch(r"\d{10}(?:\d{3}|\.\d+)?", text):
            return self._day_of(datetime.fromtimestamp(int(text[:10]), self._zone))
        return None

    def _day_of(self, moment: datetime) -> date:
        # Midnight is how a program writes a date that has no time.
        return moment.date() if moment.hour == moment.minute == 0 else study_day(moment, self._zone.key)

    def _year_last(self, found: re.Match[str]) -> date:
        first, second, year = int(found[1]), int(found[3]), _year(found[4])
        if first > 12 or second > 12 or first == second:
            is_day_first = first > 12
        elif self._is_day_first is not None:
            is_day_first = self._is_day_first
        elif found[2] == "." and len(found[4]) == 4:  # nobody writes month.day.year
            is_day_first = True
        else:
            raise AmbiguousDate(
                f"日期{quoted(found[0])}分不清是 {first} 月 {second} 日还是 {second} 月 {first} 日，"
                f"请把日期改成 {date(year, first, second)} 这样的写法"
            )
        return date(year, second, first) if is_day_first else date(year, first, second)


def is_absent(text: str) -> bool:
    return len(text) < 8 and _normal(text) in _ABSENT


def is_yes(text: str) -> bool:
    return bool(text) and _normal(text) in _YES


def is_date(text: str) -> bool:
    return any(pattern.match(_normal(text)) for pattern in (_YEAR_FIRST, _YEAR_LAST, _DAY_MONTH, _MONTH_DAY))


def read_number(text: str, *, is_whole: bool = False) -> float | None:
    """A comma parts thousands in a whole number, and is the decimal point in any other."""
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


def quoted(text: str) -> str:
    shown = " ".join(text[:200].split())
    return f"「{shown[:40]}…」" if len(shown) > 40 else f"「{shown}」"


def _normal(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text[:_LONGEST_DATE]).lower().split()).strip("'\"[]")


def _year(text: str) -> int:
    return int(text) + 2000 * (len(text) == 2)
