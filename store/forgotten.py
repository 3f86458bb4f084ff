"""Who sent /forget and when, so that a restore does not bring them back.

SQLite's list is also kept in a file beside the store, for a restore is most needed when the store is unreadable.
"""

import os
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import select

from store.database import Tx, upsert
from store.tables.access import erasures

Forgotten = Mapping[int, datetime]  # by the fingerprint of the learner's id

_FILE = "forgotten.txt"
_LINE = re.compile(rb"^([0-9]{1,18}) ([0-9]{1,11}\.[0-9]{6})\r?$", re.MULTILINE)


async def add(tx: Tx, key: int, erased_at: datetime) -> None:
    statement = upsert(tx, erasures).values(fingerprint=key, erased_at=erased_at)
    fields, is_later = {"erased_at": erased_at}, erasures.c.erased_at < erased_at
    await tx.execute(statement.on_conflict_do_update(index_elements=erasures.primary_key, set_=fields, where=is_later))


async def everyone(tx: Tx) -> Forgotten:
    return {row.fingerprint: row.erased_at for row in await tx.execute(select(erasures))}


def note_in_folder(folder: Path, key: int, erased_at: datetime) -> None:
    (folder / _FILE).touch(0o600)
    with (folder / _FILE).open("ab") as file:
        file.write(f"\n{key} {erased_at.timestamp():.6f}\n".encode())  # a line cut by a crash cannot spoil this one
        file.flush()
        os.fsync(file.fileno())


def noted_in_folder(folder: Path) -> Forgotten:
    content = (folder / _FILE).read_bytes() if (folder / _FILE).exists() else b""
    return {int(key): datetime.fromtimestamp(float(at), UTC) for key, at in _LINE.findall(content)}
