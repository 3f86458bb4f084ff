"""Anki's packages, `.apkg` and `.colpkg`."""

from coach.transfer.formats.anki.reader import read
from coach.transfer.formats.anki.writer import write

__all__ = ["read", "write"]
