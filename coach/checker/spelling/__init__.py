"""Finds misspelt words for the checker."""

from coach.checker.spelling.source import SpellingSource

__all__ = ["SpellingSource"]
