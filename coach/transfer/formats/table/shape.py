"""Finding the table in a file: its delimiter, its header, and the blocks that stand side by side."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise

from coach.transfer.formats.common.columns import Kind, kind_of
from coach.transfer.formats.common.entry_text import has_chinese
from coach.transfer.formats.common.html_text import text_of_cell
from coach.transfer.formats.common.roles import Role, role_named
from coach.transfer.formats.table.delimited import Row, split_rows
from coach.transfer.formats.table.headings import is_entry

_DELIMITERS = "\t,;|，"
_HEADER_WITHIN_ROWS = 20
_JUDGED_ROWS, _JUDGED_LINES = 100, 2000
_TABLE_FROM_SHARE = 0.5
_CARD_PARTS = (Role.SIDE, Role.CHINESE, Role.EXAMPLE, Role.EXAMPLE_CHINESE, Role.PRONUNCIATION, Role.DUE)
_ENGLISH = {Kind.WORDS, Kind.SENTENCE, Kind.CLOZE}


def delimiter_of(lines: Sequence[str]) -> str | None:
    """Detect the delimiter, or take it from Excel's `sep=;` line. None for a text that is no table of words."""
    if stated := re.fullmatch(r'"?sep=([^"\w])"?[,;\t]*', lines[0], re.IGNORECASE):
        return stated[1]
    opening = lines[:_JUDGED_LINES]
    merits = {}
    for delimiter in _DELIMITERS:
        if any(delimiter in line for line in opening):
            rows = list(islice(split_rows(opening, delimiter), _JUDGED_ROWS))
            header = header_index(rows)
            named = 0 if header is None else sum(bool(role_named(cell)) for cell in rows[header].cells)
            merits[delimiter] = (named, paired_share(rows, is_tabbed=delimiter == "\t"))
    best = max(merits, key=merits.__getitem__, default=None)
    return best if best and merits[best] >= (0, _TABLE_FROM_SHARE) else None


def header_index(rows: Sequence[Row]) -> int | None:
    top = rows[:_HEADER_WITHIN_ROWS]
    wide = [index for index, row in enumerate(top) if sum(map(bool, row.cells)) > 1]
    for index in wide:
        if sum(_is_paired(row) for row in top[:index]) > 1:
            break  # the cards have begun
        cells, below = top[index].cells, [row for row in top[index + 1 : index + 4] if row.cells != top[index].cells]
        if len(cells) > 1 and kind_of(cells[0]) is kind_of(cells[1]) is Kind.LANGUAGE and _is_paired(top[index]):
            continue  # Google Translate's phrasebook opens every row with "English, Chinese"
        names = [cell for cell in cells if cell]
        if is_entry(names[0]):
            continue  # a dictionary's line up to its first comma, such as "answer n. 回答"
        if _is_header(names) or (index == wide[0] and _is_odd_header(top[index], names, below)):
            return index
    return None


def paired_share(rows: Sequence[Row], *, is_tabbed: bool) -> float:
    """Return the share of rows that have English in one cell and what explains it in another."""
    judged = rows[:_JUDGED_ROWS]
    titles = next((index for index, row in enumerate(judged) if sum(map(bool, row.cells)) > 1), 0)
    judged = judged[titles if titles <= 5 else 0 :]
    return sum(_is_paired(row, is_tabbed=is_tabbed) for row in judged) / max(len(judged), 1)


def is_grid(lines: Sequence[str]) -> bool:
    """Whether the lines are a table of any kind, even one not of words: no Chinese, and as many cells on each line."""
    filled = [line.strip(",;\t ") for line in lines[:_JUDGED_ROWS] if line.strip(",;\t ")]
    counts = ({line.count(delimiter) for line in filled} for delimiter in ",;\t")
    is_english = not any(map(has_chinese, filled))
    return is_english and len(filled) > 1 and any(len(count) == 1 and min(count) > 1 for count in counts)


def block_width(marks: Sequence[object]) -> int:
    """Find how many columns repeat, since a printed list often has "word, meaning" several times across the page."""
    for width in range(2, len(marks) // 2 + 2):
        if (
            len(marks) >= 2 * width - 1
            and len(marks) > 3
            and all(a == b for a, b in zip(marks, marks[width:], strict=False))
        ):
            return width
    return len(marks)


def _is_header(names: Sequence[str]) -> bool:
    roles = [role_named(name) for name in names]
    known = [role for role in roles if role]
    if len(known) < 2 or 3 * len(known) < len(names) or not any(role_named(name, exactly=True) for name in names):
        return False
    for (left, left_role), (right, right_role) in pairwise(zip(names, roles, strict=True)):
        if left_role and left_role is right_role and left.isascii() != right.isascii() and len(set(known)) < 3:
            return False  # "word, 单词" and "answer, 答案" are cards
    if len(names) == 2 and names[0].isascii() != names[1].isascii():
        return set(known) == {Role.ENGLISH, Role.CHINESE}
    return Role.ENGLISH in known or sum(role in _CARD_PARTS for role in known) > 1


def _is_odd_header(row: Row, names: Sequence[str], below: Sequence[Row]) -> bool:
    """One that names at most one column in words that we know."""
    if any(len(name.split()) > 2 or len(name) > 20 for name in names):
        return False
    roles = {role_named(name, exactly=True) for name in names}
    if _is_paired(row):
        return any(name in ("中文", "释义", "中文释义") for name in names) and "chinese" not in names[0].lower()
    is_unlike_the_rest = bool(below) and all(map(_is_paired, below))
    return Role.ENGLISH in roles or (is_unlike_the_rest and (Role.CHINESE in roles or all(map(has_chinese, names))))


def _is_paired(row: Row, *, is_tabbed: bool = False) -> bool:
    texts = [text_of_cell(cell[:2000]) for cell in row.cells[:12] if cell]
    if not is_tabbed and texts and sum(map(texts[0].count, "([（")) > sum(map(texts[0].count, ")]）")):
        return False  # the delimiter stands inside "swim (swam, swum)"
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
