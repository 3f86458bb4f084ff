"""For each item of the bank, a chat question whose natural answer uses it. The questions are model-written.

A file holds one level, as rows of `item | question`.
"""

from collections.abc import Mapping
from functools import cache
from importlib import resources

from coach.lexicon.bank import load_bank


def word_invitation(english: str) -> str | None:
    """The question never holds the item, so an answer that does is no echo. None for what the bank lacks."""
    item = load_bank().find(english)
    return invitations().get(item.english) if item else None


@cache
def invitations() -> Mapping[str, str]:
    files = [file for file in resources.files(__name__).iterdir() if file.name.endswith(".txt")]
    rows = (line.partition(" | ") for file in files for line in file.read_text("utf-8").splitlines())
    return {english: question for english, _, question in rows}
