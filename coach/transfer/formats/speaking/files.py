"""Parses each file of an Oral-English-Practice folder on its own."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from coach.progress.standing import CLEAN_SESSIONS_TO_RESOLVE
from coach.speaking.data_line import KEYS, Faulty, session_of
from coach.speaking.layout import Line, clean, lines_of
from coach.text.dates import date_in
from coach.text.decoding import split_lines
from coach.text.plain import plain
from domain.bundle import Skipped
from domain.speaking import SpeakingSession, Tag

PATTERN_KEYS = "pattern-keys.txt"  # ours; the folder's own project passes over it
_HEADER_WITHIN = 20  # lines
_FEWEST_COLUMNS = 7
_BLOCK_HEADING = re.compile(r"^#{1,3} *+(.{0,40}?) *+[—–-]++ *+Session *(\d{1,6})\b.*$", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class Row:
    where: str
    number: int  # its own, or in version 1 its place in the file
    session: SpeakingSession | None  # None if it is broken
    problem: str = ""


@dataclass(frozen=True)
class Block:
    date: date | None
    lines: list[Line]


@dataclass(frozen=True)
class BankRow:
    where: str
    key: str
    name: str
    example: str
    tag: Tag
    count: int
    first_seen: int
    last_seen: int
    clean_streak: int


def score_rows(path: str, text: str) -> list[Row] | None:
    """Parse the score rows of a data.csv. None if this is no such file."""
    lines = split_lines(plain(text).replace("\x00", ""))
    for start, line in enumerate(lines[:_HEADER_WITHIN]):
        for separator in ",;\t|":
            header = [cell.strip(' "\ufeff').lower() for cell in line.split(separator)]
            if len(set(header) & set(KEYS)) >= _FEWEST_COLUMNS:
                return list(_rows(path, lines, start, separator, header))
    return None


def transcript_blocks(text: str) -> dict[int, Block]:
    """Parse the transcripts, keyed by session number. The sample block has NN for a number, so it is left out."""
    _, *parts = _BLOCK_HEADING.split("\n".join(split_lines(plain(re.sub(r"<!--.{0,500}?-->", "", text, flags=re.S)))))
    found: dict[int, Block] = {}
    for day, number, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        found.setdefault(int(number), Block(date_in(day), lines_of(clean(re.split(r"\n#{1,3} ", body)[0]))))
    return found


def bank_rows(path: str, text: str, skipped: list[Skipped]) -> list[BankRow]:
    header: list[str] = []
    found = []
    for index, line in enumerate(split_lines(text), start=1):
        cells = [clean(cell).strip() for cell in re.split(r"(?<!\\)\|", plain(line).strip().strip("|"))]
        if "first_seen" in (cell.lower() for cell in cells):
            header = [cell.lower().partition(" ")[0] for cell in cells]
        elif header and "|" in line and not re.match(r"[-: ]*$|\(no confirmed", cells[0]):
            try:
                found.append(_bank_row(f"{path} 第 {index} 行", dict(zip(header, cells, strict=True))))
            except (KeyError, ValueError):
                skipped.append(Skipped(f"{path} 第 {index} 行", "这一行的列不全，或者 tag、count、first_seen 不对"))
    return found


def pattern_keys(text: str) -> dict[tuple[int, str], tuple[str, str]]:
    """Map each session number and label to its pattern, and the fix line that the pattern was given for."""
    rows = (re.fullmatch(r"s(\d{1,6}) ([A-Z]\d+) ([\w-]{1,80}) (.*)", line.strip()) for line in split_lines(text))
    return {(int(row[1]), row[2]): (row[3], row[4]) for row in rows if row}


def _rows(path: str, lines: list[str], start: int, separator: str, header: list[str]) -> Iterator[Row]:
    place = 0
    for index, line in enumerate(lines[start + 1 :], start=start + 2):
        try:
            cells = [
                _unscientific(cell.strip()) for cell in next(csv.reader(io.StringIO(line), delimiter=separator), [])
            ]
        except csv.Error:
            cells = [line]
        if not any(cells) or [cell.lower() for cell in cells] == header or line.startswith(("#", "```")):
            continue
        place += 1
        values, where = dict(zip(header, cells, strict=False)), f"{path} 第 {index} 行"
        given = re.fullmatch(r"s?(\d{1,6})(?:[.,]0+)?", values.get("session", ""))
        number = int(given[1]) if given else place
        try:
            if any(cells[len(header) :]):
                raise Faulty("这一行的列比表头多")
            yield Row(where, number, session_of({key: values.get(key, "") for key in KEYS}))
        except Faulty as fault:
            yield Row(where, number, None, str(fault))


def _unscientific(cell: str) -> str:
    return f"{float(cell):g}" if re.fullmatch(r"\d(?:\.\d+)?[Ee]\+0?[0-2]", cell) else cell


def _bank_row(where: str, cells: dict[str, str]) -> BankRow:
    first, last = (int(cells[name].lower().removeprefix("s")) for name in ("first_seen", "last_seen"))
    key = re.sub(r"^[gvnfp]-", "", cells.get("key", "").lower())
    tag = Tag(cells["tag"].strip("[]")[:1].upper())
    streak = CLEAN_SESSIONS_TO_RESOLVE if cells["status"].lower() == "resolved" else int(cells["clean_streak"] or 0)
    return BankRow(where, key, cells["pattern"], cells["example"], tag, int(cells["count"]), first, last, streak)
