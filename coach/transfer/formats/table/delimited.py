"""Splits delimited text, such as CSV, into rows of cells."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from coach.transfer import limits
from coach.transfer.formats.common.notes import MOST_COLUMNS
from coach.transfer.formats.common.values import quoted

_CODE_FENCE = re.compile(r"```\w*")
_MARKDOWN_RULE = re.compile(r"[\s|:-]+")


class Row(NamedTuple):
    number: int
    cells: list[str]
    fault: str = ""


def split_rows(lines: Sequence[str], delimiter: str) -> Iterator[Row]:
    """Split lines into rows of cells, leaving out the empty rows."""
    rows = _markdown_rows(lines) if delimiter == "|" and _is_markdown(lines) else _rows(lines, delimiter)
    stripped = (row._replace(cells=[cell.strip() for cell in row.cells[:MOST_COLUMNS]]) for row in rows)
    return limits.limited(row for row in stripped if row.fault or any(row.cells))


def _rows(lines: Sequence[str], delimiter: str) -> Iterator[Row]:
    """A quote that is never closed costs its own line, and not all that follow."""
    index = alone_until = 0
    while index < len(lines):
        line = lines[index]
        index += 1
        if _CODE_FENCE.fullmatch(line):
            continue
        if '"' not in line:
            yield Row(index, line.split(delimiter, MOST_COLUMNS))
        else:
            following = range(index - 1, index if index <= alone_until else len(lines))
            source = (lines[at] + "\n" for at in following)
            reader = csv.reader(source, delimiter=delimiter, strict=True, skipinitialspace=delimiter != " ")
            try:
                yield Row(index, next(reader))
                index += reader.line_num - 1
            except csv.Error:
                alone_until = max(alone_until, index + reader.line_num - 2)
                yield _lenient_row(index, line, delimiter)


def _lenient_row(number: int, line: str, delimiter: str) -> Row:
    if line.count('"') % 2:
        return Row(number, [], f"{quoted(line)}的引号没有配对")
    # Quotes that are part of the text, or a space after the closing one.
    cells = re.findall(
        rf'\s*("[^"]*"(?= *(?:{re.escape(delimiter)}|$))|[^{delimiter}]*) *(?:{re.escape(delimiter)}|$)', line
    )
    return Row(number, [cell[1:-1] if re.fullmatch('"[^"]*"', cell) else cell for cell in cells[:-1]])


def _is_markdown(lines: Sequence[str]) -> bool:
    return any("|" in line and "--" in line and _MARKDOWN_RULE.fullmatch(line) for line in lines[:100])


def _markdown_rows(lines: Sequence[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, start=1):
        if "|" in line and not _MARKDOWN_RULE.fullmatch(line):
            cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"), maxsplit=MOST_COLUMNS)
            yield Row(number, [cell.replace("\\|", "|").replace("**", "") for cell in cells])
