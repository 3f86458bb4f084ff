"""CSV, TSV, XLSX and plain word lists, and our own CSV."""

from coach.exchange.formats.table.own_csv import write
from coach.exchange.formats.table.reader import read

__all__ = ["read", "write"]
