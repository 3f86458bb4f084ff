"""Finding the table in a file: its delimiter, its header, and the blocks that stand side by side."""

import re
from collections.abc import Sequence
from itertools import islice

from coach.exchange.formats.common.columns import Kind, kind_of
from coach.exchange.formats.common.html_text import text_of_cell
from coach.exchange.formats.common.roles import Role, role_named
from coach.exchange.formats.table.delimited import Row, split_rows

_DELIMITERS = "\t,;|，"
_HEADER_WITHIN_ROWS = 20
_JUDGED_ROWS, _JUDGED_LINES = 100, 2000
_TABLE_FROM_SHARE = 0.5
_FRONTS = (Role.ENGLISH, Role.SIDE, Role.EXAMPLE)
_ENGLISH = {Kind.WORDS, Kind.SENTENCE, Kind.CLOZE}


def delimiter_of(lines: Sequence[str]) -> str | None:
    """None for a text that is no table of words. Excel's `sep=;` line names it."""
    if stated := re.fullmatch(r'"?sep=([^"\w])"?[,;\t]*', lines[0], re.IGNORECASE):
        return stated[1]
    opening = lines[:_JUDGED_LINES]
    merits = {}
    for delimiter in _DELIMITERS:
        if any(delimiter in line for line in opening):
            rows = list(islice(split_rows(opening, delimiter), _JUDGED_ROWS))
            header = header_index(rows)
            named = 0 if header is None else sum(bool(role_named(cell)) for cell in rows[header].cells)
            merits[delimiter] = (named if named > 1 else 0, paired_share(rows, is_tabbed=delimiter == "\t"))
    best = max(merits, key=merits.__getitem__, default=None)
    return best if best and merits[best] >= (0, _TABLE_FROM_SHARE) else None


def header_index(rows: Sequence[Row]) -> int | None:
    for index, row in enumerate(rows[:_HEADER_WITHIN_ROWS]):
        if _is_header([cell for cell in row.cells if cell]):
            return index
        if index and _is_paired(row) and _is_paired(rows[index - 1]) and index > 3:
            break
    return None


def paired_share(rows: Sequence[Row], *, is_tabbed: bool) -> float:
    """Of the rows, those with English in one cell and what explains it in another."""
    judged = rows[:_JUDGED_ROWS]
    titles = next((index for index, row in enumerate(judged) if sum(map(bool, row.cells)) > 1), 0)
    judged = judged[titles if titles <= 5 else 0 :]
    return sum(_is_paired(row, is_tabbed=is_tabbed) for row in judged) / max(len(judged), 1)


def block_width(marks: Sequence[object]) -> int:
    """A printed list often has "word, meaning" two or three times across the page."""
    for width in range(2, len(marks) // 2 + 2):
        if (
            len(marks) >= 2 * width - 1
            and len(marks) > 3
            and all(a == b for a, b in zip(marks, marks[width:], strict=False))
        ):
            return width
    return len(marks)


def _is_header(cells: Sequence[str]) -> bool:
    roles = [role_named(cell) for cell in cells]
    known = [role for role in roles if role]
    if len(known) < 2 or 3 * len(known) < len(cells):
        return False
    if len(set(known)) == 1 and (known[0] is not Role.SIDE or len({cell.isascii() for cell in cells}) > 1):
        return False  # "word, 单词" and "answer, 答案" are cards
    return any(role in _FRONTS for role in known) and any(role_named(cell, exactly=True) for cell in cells)


def _is_paired(row: Row, *, is_tabbed: bool = False) -> bool:
    texts = [text_of_cell(cell[:2000]) for cell in row.cells[:12] if cell]
    kinds = [kind_of(text) for text in texts if text]
    if _ENGLISH.isdisjoint(kinds) or len(kinds) < 2:
        return Kind.CLOZE in kinds
    if Kind.CHINESE in kinds or Kind.SOUND in kinds or Kind.PART in kinds or Kind.CLOZE in kinds:
        return True
    # A word and its English definition. With commas, that is how prose looks too.
    return (
        is_tabbed
        and kinds[0] in _ENGLISH
        and (Kind.PAIR in kinds or (len(kinds) < 4 and kinds[1] in _ENGLISH and " " in texts[1]))
    )
