"""CSV, TSV, XLSX and plain word lists, and our own CSV."""

from coach.transfer.formats.table.own_csv import write
from coach.transfer.formats.table.reader import read

__all__ = ["read", "write"]
