"""Misspelt words, as a source of findings."""

from coach.checker.spelling.source import SpellingSource

__all__ = ["SpellingSource"]
