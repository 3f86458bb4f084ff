"""Misspelt words, as a source of findings."""

from coach.correction.spelling.source import SpellingSource

__all__ = ["SpellingSource"]
