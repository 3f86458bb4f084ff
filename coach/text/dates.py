"""Dates as assistants and spreadsheets write them."""

import re
from datetime import date, timedelta

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_TIME = re.compile(r"[ t]\d{1,2}:\d\d.*$")
_YEARS = range(2000, 2100)
_SPREADSHEET_EPOCH = date(1899, 12, 30)


class DateError(ValueError):
    """The message is Chinese, and follows the value in a sentence."""


def parse_date(text: str) -> date:
    text = _TIME.sub("", _WEEKDAY.sub("", text.strip().lower()))
    try:
        found = _read(text) if len(text) < 40 else None
    except DateError:
        raise
    except (ValueError, OverflowError):
        found = None
    if found is None or found.year not in _YEARS:
        raise DateError("不是有效的日期")
    return found


def date_in(text: str) -> date | None:
    try:
        return parse_date(text)
    except DateError:
        return None


def _read(text: str) -> date | None:
    if re.fullmatch(r"\d{8}", text):
        return date(int(text[:4]), int(text[4:6]), int(text[6:]))
    if re.fullmatch(r"\d{5}", text):
        return _SPREADSHEET_EPOCH + timedelta(int(text))
    digits = re.findall(r"\d+", text)
    numbers = [int(number) for number in digits]
    if name := re.search(r"[a-z]{3}", text):
        day, year = sorted(numbers) if any(len(number) == 4 for number in digits) else numbers
        return date(year if year > 99 else 2000 + year, _MONTHS.index(name[0]) + 1, day)
    if len(numbers) != 3:
        return None
    if len(digits[0]) == 4:
        return date(*numbers)
    first, second, year = numbers
    if len(digits[2]) != 4 or (first != second and max(first, second) <= 12):
        raise DateError("分不清哪个是月、哪个是日")
    return date(year, min(first, second), max(first, second))
