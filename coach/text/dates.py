"""Reads dates and times as people, spreadsheets and assistants write them."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

FIRST_DAY, LAST_DAY = date(1971, 1, 1), date(2200, 1, 1)

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_SPREADSHEET_DAY_ZERO = date(1899, 12, 30)
_LONGEST = 60
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-–/.年 ] ?(\d\d?) ?[-–/.月 ] ?(\d\d?)(?!\d)|(\d{4})(\d\d)(\d\d)(?!\d)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\d)")
_DAY, _MONTH = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?", r"(?P<month>[a-z]{3})[a-z.,]*"
_WITH_MONTH_NAME = (
    re.compile(rf"{_DAY}[ -](?:of )?{_MONTH}[ -](?P<year>\d+)"),
    re.compile(rf"{_MONTH} {_DAY},? (?P<year>\d+)"),
    re.compile(rf"(?P<year>\d{{4}})[ -]{_MONTH}[ -]{_DAY}"),
)
_CLOCK = re.compile(r"[t ](\d\d?):(\d\d[\d:.,]*) ?([ap]m)? ?(z|utc|[+-][\d:]+)?$")
_EPOCH = re.compile(r"(\d{9,10})(?:\d{3}|\.\d+)?")


class DateError(ValueError):
    """A date that cannot be read. The message is Chinese, and follows the quoted value in a sentence."""


class AmbiguousDate(DateError):
    """A date in which either number could be the month."""


def read_time(text: str, *, is_day_first: bool | None = None) -> date | datetime:
    """A date, or a moment if the text has a time of day. The moment has a zone only if the text has one."""
    try:
        found = _read(_normal(text), is_day_first)
    except AmbiguousDate:
        raise
    except (ValueError, OverflowError):
        found = None
    if found is None or not FIRST_DAY.year <= found.year < LAST_DAY.year:
        raise DateError("不是有效的日期")
    return found


def parse_date(text: str) -> date:
    """The date as it is written, whatever time follows."""
    found = read_time(text)
    return found.date() if isinstance(found, datetime) else found


def date_in(text: str) -> date | None:
    with suppress(DateError):
        return parse_date(text)
    return None


def is_date(text: str) -> bool:
    plain = _normal(text)
    return any(pattern.match(plain) for pattern in (_YEAR_FIRST, _YEAR_LAST, *_WITH_MONTH_NAME))


def day_comes_first(texts: Iterable[str]) -> bool | None:
    """Whether a file's dates put the day first, going by the unambiguous ones; None if they do not settle it."""
    pairs = [(int(found[1]), int(found[3])) for text in set(texts) if (found := _YEAR_LAST.match(_normal(text)))]
    orders = {first > 12 for first, second in pairs if min(first, second) <= 12 < max(first, second) <= 31}
    return orders.pop() if len(orders) == 1 else None


def _read(text: str, is_day_first: bool | None) -> date | datetime | None:
    if epoch := _EPOCH.fullmatch(text):
        return datetime.fromtimestamp(int(epoch[1]), UTC)
    day = _day(text, is_day_first)
    if day is None or (clock := _CLOCK.search(text)) is None:
        return day
    hour = int(clock[1]) % 12 + 12 * (clock[3] == "pm") if clock[3] else int(clock[1])
    zone = "Z" if clock[4] in ("z", "utc") else clock[4] or ""
    return datetime.combine(day, time.fromisoformat(f"{hour:02}:{clock[2]}{zone}"))


def _day(text: str, is_day_first: bool | None) -> date | None:
    if found := _YEAR_FIRST.match(text):
        return date(*(int(part) for part in found.groups() if part))
    if found := _YEAR_LAST.match(text):
        return _year_last(found, is_day_first)
    if found := next(filter(None, (pattern.match(text) for pattern in _WITH_MONTH_NAME)), None):
        return date(_year(found["year"]), _MONTHS.index(found["month"]) + 1, int(found["day"]))
    if re.fullmatch(r"\d{5}(?:[.,]\d+)?", text):
        return _SPREADSHEET_DAY_ZERO + timedelta(int(text[:5]))
    return None


def _year_last(found: re.Match[str], is_day_first: bool | None) -> date:
    first, second, year = int(found[1]), int(found[3]), _year(found[4])
    if first > 12 or second > 12 or first == second:
        is_day_first = first > 12
    elif is_day_first is None and found[2] == "." and len(found[4]) == 4:  # nobody writes month.day.year
        is_day_first = True
    elif is_day_first is None:
        raise AmbiguousDate(f"分不清是 {first} 月 {second} 日还是 {second} 月 {first} 日")
    return date(year, second, first) if is_day_first else date(year, first, second)


def _normal(text: str) -> str:
    plain = " ".join(unicodedata.normalize("NFKC", text[:_LONGEST]).lower().split())
    return _WEEKDAY.sub("", plain.strip("'\"[]()*"))


def _year(text: str) -> int:
    return int(text) + 2000 * (len(text) == 2)
