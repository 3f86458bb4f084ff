"""For each item of the bank, a chat question whose natural answer uses it. The questions are model-written.

A file holds one level, as rows of `item | question`.
"""

from collections.abc import Mapping
from functools import cache

from coach.lexicon.bank import load_bank
from coach.text import data_files


def word_invitation(english: str) -> str | None:
    """The question never holds the item, so an answer that does is no echo. None for what the bank lacks."""
    item = load_bank().find(english)
    return invitations().get(item.english) if item else None


@cache
def invitations() -> Mapping[str, str]:
    return {row[0]: row[1] for row in data_files.rows(__name__)}
