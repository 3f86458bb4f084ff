"""Calques, collocations and prepositions, kept as rows in `data/`. `rows.py` describes the format."""

from coach.correction.phrases.rows import all_rows
from coach.correction.phrases.source import PhraseSource

__all__ = ["PhraseSource", "all_rows"]
