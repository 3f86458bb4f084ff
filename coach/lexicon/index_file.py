"""A SQLite file that is written once and then only read."""

import sqlite3
import threading
import weakref
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

_FILE_NAME = "index.sqlite"


@contextmanager
def new_index(folder: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(folder / _FILE_NAME)) as connection, connection:
        connection.execute("PRAGMA journal_mode = OFF")  # the cache throws away a half-made folder
        yield connection


class IndexFile:
    """Any thread may read it."""

    def __init__(self, folder: Path) -> None:
        address = f"{(folder / _FILE_NAME).resolve().as_uri()}?immutable=1&mode=ro"
        self._connection = sqlite3.connect(address, uri=True, check_same_thread=False)
        self._lock = threading.Lock()
        weakref.finalize(self, self._connection.close)

    def rows(self, query: str, *texts: str) -> list[Any]:
        storable = [text.encode(errors="replace").decode() for text in texts]  # SQLite refuses half an emoji
        with self._lock:
            return self._connection.execute(query, storable).fetchall()
