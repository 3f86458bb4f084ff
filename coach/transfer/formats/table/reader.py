"""Reads cards from the rows of a table, or failing that from the file's lines."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from coach.transfer.format import Files, Setting, Unreadable
from coach.transfer.formats.common.card_row import DATE_ROLES, CardRow, loose_tags
from coach.transfer.formats.common.columns import Kind
from coach.transfer.formats.common.html_text import text_of_cell
from coach.transfer.formats.common.items import Fields, exact_item, listed, loose_item, member_named
from coach.transfer.formats.common.labels import starts_with_label
from coach.transfer.formats.common.notes import Layout
from coach.transfer.formats.common.pile import Pile
from coach.transfer.formats.common.roles import Role, role_named
from coach.transfer.formats.common.text import lines_of, opening_of, text_of_file
from coach.transfer.formats.common.values import BadValue, Dates, UnclearDate
from coach.transfer.formats.table import own_csv, shape, word_list, workbook
from coach.transfer.formats.table.delimited import Row, split_rows
from coach.transfer.formats.table.headings import deck_named, is_heading
from domain.bundle import Bundle
from domain.cards import CardCategory

_NOT_A_LIST = re.compile(r'\{\s*["}]|\[\s*[{"\[]|<[?!]|<html|#!|%PDF|\{\\rtf|---\s+\w+:')
_UNNAMED_SHEET = re.compile(r"(?:sheet|工作表) ?\d*", re.IGNORECASE)
_LONGEST_SENSES = 2000
_TOTALS = ("Total", "TOTAL", "合计", "总计")
_SPILLS_OVER = (Role.CHINESE, Role.EXAMPLE, Role.EXAMPLE_CHINESE, Role.NOTE, Role.TAGS, Role.OTHER)


@dataclass(frozen=True)
class _Place:
    name: str
    delimiter: str = "\t"
    deck: str = ""

    def of(self, row: Row) -> str:
        return f"{self.name} 第 {row.number} 行"


def read(files: Files, setting: Setting) -> Bundle | None:
    pile = Pile(setting)
    found = [_add_file(path, content, pile) for path, content in files.items()]
    return pile.bundle() if any(found) else None


def _add_file(path: str, content: bytes, pile: Pile) -> bool:
    if workbook.is_workbook(content):
        return _add_workbook(path, workbook.sheets_of(content), pile)
    text = None if _NOT_A_LIST.match(opening_of(content)) else text_of_file(content)
    if not text:
        return False
    lines = lines_of(text)
    if delimiter := shape.delimiter_of(lines):
        return _add_table(_Place(path, delimiter), list(split_rows(lines, delimiter)), pile)
    if shape.is_grid(lines):
        return False
    unpadded = (re.sub(r'^"([^"]*)"$', r"\1", line.strip(",;\t ")) for line in lines)
    return word_list.add_word_list(path, enumerate(map(own_csv.unescaped, unpadded), start=1), pile)


def _add_workbook(path: str, sheets: dict[str, list[Row]], pile: Pile) -> bool:
    left_out = []
    for title, rows in sheets.items():
        place = _Place(f"{path}「{title}」", deck="" if len(sheets) == 1 or _UNNAMED_SHEET.fullmatch(title) else title)
        if shape.header_index(rows) is not None or shape.paired_share(rows, is_tabbed=True) >= 0.5:
            is_added = _add_table(place, rows, pile)
        else:
            lines = ((row.number, "\t".join(filter(None, row.cells))) for row in rows)
            is_added = word_list.add_word_list(place.name, lines, pile, place.deck)
        left_out += [] if is_added else [place.name]
    for name in left_out if len(left_out) < len(sheets) else ():
        pile.skip(name, "这张工作表里没有找到英文单词")
    return len(left_out) < len(sheets)


def _add_table(place: _Place, rows: list[Row], pile: Pile) -> bool:
    start = shape.header_index(rows)
    titles = list(takewhile(_is_title, rows))
    if start is None:
        rows = rows[len(titles) :]
        names = [""] * max((len(row.cells) for row in rows), default=0)
    else:
        names = rows[start].cells
        rows = [row for row in rows[start + 1 :] if row.cells != names and not _is_total(row)]  # it may be on each page
    named = [role_named(name) for name in names]
    if start is not None and not rows:
        return True
    if own_csv.is_own(named):
        places = {role: named.index(role) for role in own_csv.COLUMNS if role in named}
        _add_rows(place, [(row, own_csv.fields_in(row.cells, places)) for row in rows], pile, is_own=True)
        return True
    layout = Layout(names, [row.cells for row in rows], _text)
    width = shape.block_width([(column.name, column.kind if start is None else None) for column in layout.columns])
    if width < len(names) and Role.CHINESE in layout.roles[:width]:
        blocks = (row._replace(cells=row.cells[at : at + width]) for row in rows for at in range(0, len(names), width))
        rows = [row for row in blocks if any(not cell.isdigit() for cell in row.cells if cell)]
        layout = Layout(names[:width], [row.cells for row in rows], _text)
    if Role.ENGLISH not in layout.roles:
        return False
    if Role.ENGLISH not in named and layout.columns[layout.roles.index(Role.ENGLISH)].repeats and len(rows) > 5:
        return False
    _mention_unnamed_dates(place, layout, pile)
    _add_rows(place, list(_under_headings([*filter(_is_heading, titles), *rows], layout, place)), pile, is_own=False)
    return True


def _under_headings(rows: Iterable[Row], layout: Layout, place: _Place) -> Iterator[tuple[Row, Fields]]:
    """A heading names the deck of the rows below it, and a row that holds only another sense joins the one above."""
    deck, last = "", None
    for row in rows:
        cells = [cell for cell in row.cells if cell]
        if _is_heading(row):
            deck = deck_named(cells[0], place.deck) or deck
        elif last and len(cells) == 1 and starts_with_label(cells[0]) and not cells[0].isascii():
            last[Role.CHINESE] = f"{last.get(Role.CHINESE, '')}\n{_text(cells[0])}"[:_LONGEST_SENSES]
        else:
            last = {Role.DECK: deck or place.deck, **_fields(row, layout, place)}
            yield row, last


def _add_rows(place: _Place, rows: Sequence[tuple[Row, Fields]], pile: Pile, *, is_own: bool) -> None:
    dates = Dates(pile.setting.zone, (fields.get(role, "") for _, fields in rows for role in DATE_ROLES))
    for row, fields in rows:
        where = place.of(row)
        try:
            if row.fault:
                raise BadValue(row.fault)
            item = exact_item(fields) if is_own else loose_item(fields)
            tags = listed(fields.get(Role.TAGS, "")) if is_own else _loose_tags(fields)
            try:
                reviews = own_csv.read_history(fields.get(Role.HISTORY, ""), pile.id_for(item), pile.setting, dates)
            except BadValue as fault:
                pile.leave_out(where, fault)
                reviews = []
            CardRow({Role.DECK: place.deck, **fields}, where, pile, dates).add(item, tags, reviews)
        except UnclearDate as fault:  # a second import would not mend the dates of cards that are in already
            raise Unreadable(f"{where}的{fault}，再重新导入。") from fault
        except BadValue as fault:
            pile.skip(where, str(fault))


def _fields(row: Row, layout: Layout, place: _Place) -> Fields:
    cells, width = row.cells, len(layout.roles)
    if any(cells[width:]):  # a delimiter in the text that nobody quoted, or a column without a name
        if layout.roles[-1] not in _SPILLS_OVER or place.delimiter == "\t":
            fields = layout.fields(cells)
            return fields | {Role.OTHER: "\n".join(filter(None, [fields.get(Role.OTHER), *map(_text, cells[width:])]))}
        separator = place.delimiter + " " * cells[width].isascii()
        cells = [*cells[: width - 1], separator.join(filter(None, cells[width - 1 :]))]
    return layout.fields(cells)


def _text(cell: str) -> str:
    return text_of_cell(own_csv.unescaped(cell))


def _loose_tags(fields: Fields) -> list[str]:
    """A category of the learner's own is kept as a tag."""
    category = fields.get(Role.CATEGORY, "")
    return [*loose_tags(fields.get(Role.TAGS, "")), "" if member_named(CardCategory, category) else category]


def _is_title(row: Row) -> bool:
    cells = [cell for cell in row.cells if cell]
    if len(cells) != 1:
        return False
    return is_heading(cells[0], is_top=True) or cells[0].startswith("sep=") or not cells[0][0].isascii()


def _is_total(row: Row) -> bool:
    label, *sums = [cell for cell in row.cells if cell] or [""]
    return label in _TOTALS and bool(sums) and all(re.fullmatch(r"[\d.,]+", cell) for cell in sums)


def _is_heading(row: Row) -> bool:
    cells = [cell for cell in row.cells if cell]
    if _is_total(row):
        return True
    return len(cells) == 1 and not cells[0].startswith("#N") and is_heading(cells[0], is_top=False)


def _mention_unnamed_dates(place: _Place, layout: Layout, pile: Pile) -> None:
    for number, column in enumerate(layout.columns, start=1):
        if column.kind is Kind.DATE and layout.roles[number - 1] is Role.OTHER:
            why = "不知道这列日期是什么，只记进了备注；如果是复习日期，请把表头写成 due 或「下次复习」"
            pile.skip(f"{place.name} 第 {number} 列", why)
