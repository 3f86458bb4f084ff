"""english-learning: an Obsidian vault with a note for each entry."""

from coach.transfer.formats.obsidian.reader import read
from coach.transfer.formats.obsidian.writer import write

__all__ = ["read", "write"]
