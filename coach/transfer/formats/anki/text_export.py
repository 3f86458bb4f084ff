"""Reads Anki's "Notes in Plain Text" export. Without its `#` headers, it is a table like any other."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from coach.transfer.format import Files, Setting
from coach.transfer.formats.anki import note_type
from coach.transfer.formats.anki.collection import deck_named
from coach.transfer.formats.common.card_row import loose_tags
from coach.transfer.formats.common.html_text import text_of_cell, text_of_html
from coach.transfer.formats.common.items import loose_item
from coach.transfer.formats.common.notes import MOST_COLUMNS, note_reader
from coach.transfer.formats.common.pile import Pile
from coach.transfer.formats.common.roles import Role
from coach.transfer.formats.common.text import lines_of, opening_of, text_of_file
from coach.transfer.formats.table.delimited import Row, split_rows
from coach.transfer.formats.table.headings import is_heading
from domain.bundle import Bundle

_KEYS = "separator|html|tags|columns|notetype|deck|if matches|(?:guid|notetype|deck|tags) column"
_HEADER = re.compile(rf"(?:^|(?<=\r))[ \"]*#({_KEYS}):([^\r\n]*)", re.IGNORECASE | re.MULTILINE)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_MOST_HEADER_LINES = 40


@dataclass(frozen=True)
class _Note:
    line: int
    values: list[str]
    kind: str
    deck: str
    tags: list[str]


def read(files: Files, setting: Setting) -> Bundle | None:
    pile, is_found = Pile(setting), False
    for path, content in files.items():
        if _HEADER.search(opening_of(content)[:500]) and (text := text_of_file(content)):
            is_found = True
            _add_notes(path, text, pile)
    return pile.bundle() if is_found else None


def _add_notes(path: str, text: str, pile: Pile) -> None:
    lines = lines_of(text)
    found = {index: header for index, line in enumerate(lines[:_MOST_HEADER_LINES]) if (header := _HEADER.match(line))}
    headers = {header[1].lower(): header[2] for header in found.values()}
    start = max(found, default=-1) + 1
    separator = _separator(headers.get("separator", ""), lines[start : start + 20])
    # A spreadsheet pads the headers to the width of the rows.
    headers = {key: value if key == "columns" else value.strip('\t,;" ') for key, value in headers.items()}
    places = {
        key.removesuffix(" column"): int(value) - 1
        for key, value in headers.items()
        if key.endswith(" column") and re.fullmatch(r"[1-9]\d?", value)
    }
    lines[:start] = [""] * start
    by_kind = defaultdict(list)
    notes: list[_Note] = []
    for row in split_rows(lines, separator):
        if row.fault:
            pile.skip(f"{path} 第 {row.number} 行", row.fault)
        elif any(row.cells[1:]) or not is_heading(row.cells[0], is_top=not notes):
            notes.append(note := _note(row, places, headers))
            by_kind[note.kind].append(note.values)
    names = _without(headers["columns"].split(separator), places) if "columns" in headers else []
    if not names and "tags" in places:  # so that no field is taken for the tags
        names = ["Front", "Back", *["Extra"] * MOST_COLUMNS]
    text_of = text_of_html if headers.get("html", "").lower() == "true" else text_of_cell
    readers = {kind: note_reader(names, rows, text_of) for kind, rows in by_kind.items()}
    for note in notes:
        with pile.record(f"{path} 第 {note.line} 行"):
            if note.kind == note_type.NAME:
                pile.add(note_type.item_of(note.values), deck=note.deck, tags=note.tags)
            else:
                fields = readers[note.kind](note.values)
                pile.add(loose_item(fields), deck=note.deck, tags=[*note.tags, *loose_tags(fields.get(Role.TAGS, ""))])


def _separator(named: str, lines: Sequence[str]) -> str:
    """The one named, unless a spreadsheet has saved the file with another since."""
    stated = _SEPARATORS.get(named.strip('\t,;" ').lower(), named[:1])
    candidates = [stated, "\t", ";", ",", "|"] if stated.strip('"') else ["\t", ";", ",", "|"]
    return next((one for one in candidates if any(one in line for line in lines)), "\t")


def _note(row: Row, places: dict[str, int], headers: dict[str, str]) -> _Note:
    special = {key: row.cells[place] for key, place in places.items() if place < len(row.cells)}
    return _Note(
        row.number,
        _without(row.cells, places) or [""],
        special.get("notetype", headers.get("notetype", "")),
        deck_named(special.get("deck") or headers.get("deck", "")),
        text_of_cell(f"{special.get('tags', '')} {headers.get('tags', '')}").split(),
    )


def _without(cells: Sequence[str], places: dict[str, int]) -> list[str]:
    return [cell for index, cell in enumerate(cells) if index not in places.values()]
