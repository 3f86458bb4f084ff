"""Reads and writes vocabulary-anti-forgetting's `vocabulary_bank.md` and `review_log.md` (once `vocab_history.md`)."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from enum import Enum

from rapidfuzz import fuzz

from coach.text.dates import is_date
from coach.transfer import limits
from coach.transfer.format import Files, Setting, Written
from coach.transfer.formats.common.card_row import CardRow
from coach.transfer.formats.common.entry_line import Line, read_line
from coach.transfer.formats.common.entry_text import has_chinese
from coach.transfer.formats.common.items import LONGEST_ENGLISH, exact_item
from coach.transfer.formats.common.labels import split_label
from coach.transfer.formats.common.pile import Pile
from coach.transfer.formats.common.roles import Role
from coach.transfer.formats.common.text import lines_of, opening_of, text_of_file
from coach.transfer.formats.common.values import BadValue, Dates, is_absent, quoted
from domain.bundle import Bundle
from domain.cards import Card, Item

_NO_DATE = "—"
_SAME_ENTRY_FROM = 75  # of 100: a spelling mended in the bank after the log copied it


class _Table(Enum):
    """By the start of its header."""

    LOG = r"id *\| *vocabulary *\| *level *\| *review_count|# vocabulary review log"
    HISTORY = r"word *\| *review count *\| *last review|# vocabulary review history"
    BANK = r"^\|? *# *\| *vocabulary *(?:\||$)|# english vocabulary list"


_SCHEDULE = {
    _Table.LOG: (Role.EBBINGHAUS_LEVEL, Role.REVIEW_COUNT, Role.LAST_REVIEWED, Role.DUE),
    _Table.HISTORY: (Role.REVIEW_COUNT, Role.LAST_REVIEWED, Role.DUE, Role.INTERVAL),
}


@dataclass(frozen=True)
class _Row:
    where: str
    cells: list[str]


def read(files: Files, setting: Setting) -> Bundle | None:
    tables: dict[_Table, list[list[_Row]]] = defaultdict(list)
    for path, content in files.items():
        if (table := _table_in(content)) and (text := text_of_file(content)):
            tables[table].append(list(limits.limited(_rows(path, text))))
    if not tables:
        return None
    pile = Pile(setting)
    bank = _add_bank([row for rows in tables[_Table.BANK] for row in rows], pile)
    for rows in tables[_Table.HISTORY]:
        _add_progress(_Table.HISTORY, rows, bank, pile)
    for rows in tables[_Table.LOG]:
        # The last row of a repeated id wins.
        latest = {row.cells[0] if _is_whole_log_row(row) else row.where: row for row in rows}
        _add_progress(_Table.LOG, list(latest.values()), bank, pile)
    return pile.bundle()


def write(bundle: Bundle, setting: Setting) -> Written:
    numbered = list(enumerate(bundle.cards, start=1))
    shown = [(number, card) for number, card in numbered if card.progress.review_count or card.progress.level]
    days = {review.day for review in bundle.reviews} | {card.progress.last_reviewed or date.min for _, card in shown}
    days.discard(date.min)
    sessions = max([len(days), *(card.progress.review_count for _, card in shown)])
    bank = [
        "# English Vocabulary List\n",
        f"> Total: **{len(numbered)}** entries\n",
        "| # | Vocabulary | Chinese Translation |",
        "|---|---|---|",
        *(_line(number, card.item.english, card.item.chinese) for number, card in numbered),
    ]
    log = [
        "# Vocabulary Review Log\n",
        f"> **Total sessions:** {sessions}",
        f"> **Last session date:** {max(days, default=_NO_DATE)}\n",
        "| id | vocabulary | level | review_count | last_reviewed | next_review_date |",
        "|---|---|---|---|---|---|",
        *(_log_line(number, card) for number, card in shown),
    ]
    return {"vocabulary_bank.md": "\n".join([*bank, ""]).encode(), "review_log.md": "\n".join([*log, ""]).encode()}


def _log_line(number: int, card: Card) -> str:
    progress = card.progress
    due = None if card.suspended else progress.due  # a row with no next date is never due
    last = progress.last_reviewed or _NO_DATE
    return _line(number, card.item.english, progress.level, progress.review_count, last, due or _NO_DATE)


def _line(*cells: object) -> str:
    """The project splits at every pipe, escaped or not."""
    return f"| {' | '.join(' '.join(str(cell).replace('|', '｜').split()) for cell in cells)} |"


def _table_in(content: bytes) -> _Table | None:
    opening = opening_of(content).lower().replace("\r", "\n")
    if "|" not in opening or opening.startswith(("{", "[")):
        return None
    return next((table for table in _Table if re.search(table.value, opening, re.MULTILINE)), None)


def _rows(path: str, text: str) -> Iterator[_Row]:
    for number, line in enumerate(lines_of(text), start=1):
        if "|" in line and not re.fullmatch(r"[\s|:-]*", line):
            inside = line.strip().replace("\\|", "｜").removeprefix("|").removesuffix("|")
            cells = [cell.strip() for cell in inside.split("|")]
            if cells[0].lower() not in ("#", "id") and " ".join(cells[:2]).lower() != "word review count":
                yield _Row(f"{path} 第 {number} 行", cells)


def _add_bank(rows: list[_Row], pile: Pile) -> dict[int, list[Item]]:
    by_number = defaultdict(list)
    for row in rows:
        with pile.record(row.where):
            number, cells = _number(row), row.cells[1:] or [""]
            # With pipes in the text, the meaning starts where the Chinese does.
            split = next((i for i, cell in enumerate(cells) if i and has_chinese(cell)), max(len(cells) - 1, 1))
            item = _item("|".join(cells[:split]), "；".join(filter(None, cells[split:])))
            by_number[number].append(item)
            pile.add(item)
    return by_number


def _add_progress(table: _Table, rows: list[_Row], bank: dict[int, list[Item]], pile: Pile) -> None:
    dates = Dates(pile.setting.zone, (cell for row in rows for cell in row.cells[-3:] if is_date(cell)))
    in_bank = {item.english.casefold() for items in bank.values() for item in items}
    for row in rows:
        with pile.record(row.where):
            first = 1 if table is _Table.LOG else 0
            if len(row.cells) < first + 5:
                raise BadValue(f"{quoted(' | '.join(row.cells))}少了几列")
            fields = dict(zip(_SCHEDULE[table], row.cells[-4:], strict=True))
            item = _item("|".join(row.cells[first:-4]))
            if table is _Table.LOG:
                same_number = bank.get(_number(row), [])
                if item.english.casefold() not in in_bank:
                    item = next((entry for entry in same_number[:10] if _is_same_entry(entry, item)), item)
                fields[Role.SUSPENDED] = str(is_absent(fields[Role.DUE]))
            CardRow(fields, row.where, pile, dates).add(item, ())


def _is_whole_log_row(row: _Row) -> bool:
    return len(row.cells) >= 6 and all(cell.isdecimal() for cell in (row.cells[0], *row.cells[-4:-2]))


def _is_same_entry(entry: Item, logged: Item) -> bool:
    return fuzz.token_set_ratio(entry.english.lower(), logged.english.lower()) >= _SAME_ENTRY_FROM


def _number(row: _Row) -> int:
    if not re.fullmatch(r"\d{1,9}", row.cells[0]):
        raise BadValue(f"编号{quoted(row.cells[0])}不是数字")
    return int(row.cells[0])


def _item(entry: str, chinese: str = "") -> Item:
    """The project's own bank is a raw notebook: odd apostrophes, stray brackets, a part of speech at the end."""
    entry = entry[: LONGEST_ENGLISH + 1].replace("ʼ", "'").replace("｜", "|").replace("\xa0", " ")
    for opening, closing in ("()", "[]", "（）", "【】"):
        if (opening in entry) != (closing in entry):
            entry = entry.replace(opening, " ").replace(closing, " ")
    line = read_line(entry)
    if not line.english:
        raise BadValue(f"{quoted(entry)}里没有找到英文" if entry else "没有英文")
    if line.forms and not (line.senses or line.pronunciation):  # "run (sth)" is how its owner wrote it
        line = Line(" ".join(entry.split()))
    part, gloss = split_label(line.senses)
    meaning = gloss if is_absent(chinese) and has_chinese(gloss) else "" if is_absent(chinese) else chinese
    note = " ".join(filter(None, [*line.forms, gloss * (gloss != meaning)]))
    item = exact_item({Role.ENGLISH: line.english, Role.CHINESE: meaning, Role.NOTE: note})
    return replace(item, part_of_speech=part, pronunciation=line.pronunciation)
