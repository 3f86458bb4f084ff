"""Scratch folders for copies of the store. One that a killed process leaves is removed by the next that looks."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

_PREFIX = ".unfinished-"


@contextmanager
def scratch_folder(parent: Path, data_dir: Path) -> Iterator[Path]:
    """A private folder in `parent`. A note in the data folder says where it is, and a lock that it is in use."""
    name = f"{_PREFIX}{secrets.token_hex(8)}"
    note, folder = data_dir / f"{name}.note", parent.absolute() / name
    try:
        with FileLock(note.with_suffix(".lock")):
            note.write_bytes(os.fsencode(folder.parent))
            folder.mkdir(0o700)
            yield folder
    finally:
        _remove(note)


def remove_abandoned(data_dir: Path) -> None:
    for note in data_dir.glob(f"{_PREFIX}*.note"):
        with suppress(Timeout):
            with FileLock(note.with_suffix(".lock"), blocking=False):
                pass
            _remove(note)


def _remove(note: Path) -> None:
    with suppress(FileNotFoundError):
        shutil.rmtree(Path(os.fsdecode(note.read_bytes()), note.stem), ignore_errors=True)
    note.unlink(missing_ok=True)
    note.with_suffix(".lock").unlink(missing_ok=True)
