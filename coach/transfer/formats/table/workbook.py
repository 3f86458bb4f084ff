"""Reads the sheets of an XLSX file."""

import io
import warnings
import zipfile
from contextlib import closing
from datetime import date, datetime
from typing import Any

from coach.transfer import limits
from coach.transfer.format import Unreadable
from coach.transfer.formats.common.notes import MOST_COLUMNS
from coach.transfer.formats.table.delimited import Row

_OLD_OFFICE_MAGIC = b"\xd0\xcf\x11\xe0"
_EXCEL_ROWS = 1_048_576


def is_workbook(content: bytes) -> bool:
    if content.startswith(_OLD_OFFICE_MAGIC):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise Unreadable("这个 Office 文件有密码：请去掉密码，另存为 .xlsx 或 CSV 后再导入。")
        if "Workbook".encode("utf-16-le") in content:
            raise Unreadable("这是旧版 Excel 文件（.xls）：请在 Excel 或 WPS 里另存为 .xlsx 或 CSV 后再导入。")
    return content.startswith(b"PK") and b"xl/workbook.xml" in content


def sheets_of(content: bytes) -> dict[str, list[Row]]:
    """Read the rows of each sheet that is not hidden or empty. A formula gives the value that was last shown."""
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            book = openpyxl.load_workbook(_cells_only(content), read_only=True, data_only=True, keep_links=False)
            with closing(book):
                sheets, count = {}, 0
                for sheet in book.worksheets:
                    if sheet.sheet_state == "visible" and (rows := _rows(sheet)):
                        sheets[sheet.title] = rows
                        limits.check_rows(count := count + len(rows))
                return sheets
    except (Unreadable, MemoryError):
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise Unreadable("Excel 文件已损坏或没有传完整：请重新保存，或另存为 CSV 后再导入。") from error


def _cells_only(content: bytes) -> io.BytesIO:
    """Unpacked within the limits, which openpyxl would not keep to, and without pictures."""
    slim = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as packed, zipfile.ZipFile(slim, "w") as unpacked:
        parts = {part.filename: part for part in packed.infolist() if part.filename.endswith((".xml", ".rels"))}
        limits.check_size(sum(part.file_size for part in parts.values()), limits.current().text)
        for name, part in parts.items():
            limits.check_packed_text(part)
            xml = limits.read_member(packed, part)
            # openpyxl holds a whole row, and the whole of any other part, as a tree.
            pieces = xml.split(b"</row>", _EXCEL_ROWS) if "worksheets/" in name else [xml]
            limits.check_rows(max(piece.count(b"<") for piece in pieces), limits.current().xml_elements)
            unpacked.writestr(name, xml)
    return slim


def _rows(sheet: Any) -> list[Row]:
    sheet.reset_dimensions()  # some programs state them wrongly
    filled, width = [], 0
    values_by_row = limits.limited(sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True), _EXCEL_ROWS)
    for number, values in enumerate(values_by_row, start=1):
        if values.count(None) < len(values):
            cells = {index: text for index, value in enumerate(values) if value is not None and (text := _text(value))}
            filled += [(number, cells)] if cells else []
            width = max(width, max(cells, default=0) + 1)
            limits.check_rows(len(filled))
    return [Row(number, [cells.get(index, "") for index in range(width)]) for number, cells in filled]


def _text(value: object) -> str:
    match value:
        case bool():  # Excel takes the words true and false for values
            return str(value).lower()
        case datetime():
            return value.date().isoformat()
        case date():
            return value.isoformat()
        case float() if value.is_integer():
            return str(int(value))
    return str(value).replace("_x000D_", "").strip()
