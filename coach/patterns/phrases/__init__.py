"""Calques, collocations and prepositions, kept as rows in `data/`. `rows.py` describes the format."""

from coach.patterns.phrases.rows import all_rows
from coach.patterns.phrases.source import PhraseSource

__all__ = ["PhraseSource", "all_rows"]
