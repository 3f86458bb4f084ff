"""Opens an untrusted SQLite file safely: in memory, with nothing of its own allowed to run."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from typing import Any

from coach.transfer import limits

SQLITE_MAGIC = b"SQLite format 3\x00"

_STEPS_A_CHECK, _MOST_CHECKS = 100_000, 1000
_LONGEST_VALUE = 64 * limits.MEGABYTE
_JOURNAL_BYTES = slice(18, 20)


class Database:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._size_read = 0
        real = "SELECT lower(name) FROM sqlite_master WHERE type = 'table' AND rootpage > 0"
        self.tables = {name for (name,) in connection.execute(real)}

    def rows(self, table: str, columns: str, most: int | None = None) -> Iterator[tuple[Any, ...]]:
        """Yield a table's rows. A missing column reads as None; a view or a computed column is never run."""
        if table not in self.tables:
            return
        described = self._connection.execute("SELECT lower(name), hidden FROM pragma_table_xinfo(?)", (table,))
        stored = {name for name, is_computed in described if not is_computed}
        wanted = ", ".join(f'"{name}"' if name in stored else "NULL" for name in columns.split())
        for row in limits.limited(self._connection.execute(f'SELECT {wanted} FROM "{table}" NOT INDEXED'), most):
            # A column's default is stored once and read with every row.
            self._size_read += sum(len(value) for value in row if isinstance(value, str | bytes))
            limits.check_size(self._size_read)
            yield row


@contextmanager
def open_database(content: bytes) -> Iterator[Database]:
    """Open an SQLite file in memory. A damaged one raises `sqlite3.Error`, here or at any later read."""
    if content[_JOURNAL_BYTES] != b"\x01\x01":  # memory has no write-ahead log
        content = b"".join((content[: _JOURNAL_BYTES.start], b"\x01\x01", memoryview(content)[_JOURNAL_BYTES.stop :]))
    with closing(sqlite3.connect(":memory:")) as connection:
        checks = count()
        connection.set_progress_handler(lambda: next(checks) > _MOST_CHECKS, _STEPS_A_CHECK)
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LONGEST_VALUE)
        connection.create_collation("unicase", _compare_without_case)  # Anki's tables name it
        connection.text_factory = lambda raw: raw.decode(errors="replace")
        connection.deserialize(content)
        del content
        try:
            connection.executescript("PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON; PRAGMA query_only = ON")
            yield Database(connection)
        except UnicodeDecodeError as error:  # SQLite quotes the damaged bytes in its message
            raise sqlite3.DatabaseError from error


def text(value: object) -> str:
    """Convert a column's value to text, since SQLite keeps any type in any column."""
    return value.decode(errors="replace") if isinstance(value, bytes) else "" if value is None else str(value)


def integer(value: object) -> int:
    return int(value) if isinstance(value, int | float) and abs(value) < 2**63 else 0


def _compare_without_case(left: str, right: str) -> int:
    return (left.casefold() > right.casefold()) - (left.casefold() < right.casefold())
