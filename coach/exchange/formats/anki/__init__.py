"""Anki's packages, `.apkg` and `.colpkg`."""

from coach.exchange.formats.anki.reader import read
from coach.exchange.formats.anki.writer import write

__all__ = ["read", "write"]
