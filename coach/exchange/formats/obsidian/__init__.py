"""english-learning: an Obsidian vault with a note for each entry."""

from coach.exchange.formats.obsidian.reader import read
from coach.exchange.formats.obsidian.writer import write

__all__ = ["read", "write"]
