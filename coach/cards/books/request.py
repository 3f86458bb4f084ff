"""What the text after /book asks for: a book, so many a day, an exam date, or several of these."""

import re
from dataclasses import dataclass
from datetime import date

from coach.text.dates import date_in
from coach.text.plain import plain
from domain.exams import Exam, exam_named

_LONGEST = 80
_DATE = re.compile(r"(?<![\w-])(?:(\d{4})[-/.年])?(\d\d?)[-/.月](\d\d?)(?!\d)[日号]?", re.ASCII)
_PER_DAY = re.compile(r"(?:每天|一天|每日)[学背]?\s?(\d{1,5})\s?[个词]*|(?:^|(?<!cet)\s)(\d{1,5})[个词]*(?=\s|$)", re.I)
_ABOUT_THE_DATE = re.compile("考试日期|考试时间|考试|日期")


@dataclass(frozen=True)
class BookRequest:
    exam: Exam | None = None
    per_day: int | None = None
    exam_date: date | None = None
    unread: str = ""


def parse_book(text: str, today: date) -> BookRequest:
    rest = " ".join(plain(text[:_LONGEST]).split())
    if exam := exam_named(rest):
        return BookRequest(exam)
    exam_date = per_day = None
    if (written := _DATE.search(rest)) and (exam_date := _date(written, today)):
        rest = _ABOUT_THE_DATE.sub("", rest.replace(written[0], " "))
    if number := _PER_DAY.search(rest):
        per_day, rest = int(number[1] or number[2]), rest[: number.start()] + rest[number.end() :]
    exam = exam_named(rest)
    return BookRequest(exam, per_day, exam_date, "" if exam else rest.strip(" ,."))


def _date(written: re.Match[str], today: date) -> date | None:
    """Without a year, the next such day."""
    year, month, day = written.groups()
    days = [date_in(f"{one}-{month}-{day}") for one in ([year] if year else [today.year, today.year + 1])]
    return next((one for one in days if one and (year or one >= today)), None)
