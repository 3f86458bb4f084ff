"""Model-written essays and chat logs, each at the level that it was written to show."""

from dataclasses import dataclass
from pathlib import Path

from coach.assessment.cefr.writing import sentences_of_writing
from domain.levels import Cefr

_HELD_BACK_EVERY = {"essay": 3, "chat": 2}


@dataclass(frozen=True)
class Text:
    level: Cefr
    parts: list[str]  # sentences of an essay, or messages of a chat
    is_held_back: bool


def read_texts(genre: str) -> list[Text]:
    """`genre` is "essay" or "chat"."""
    texts = []
    for level in Cefr:
        file = Path(__file__).parent / f"{genre}s" / f"{level.lower()}.txt"
        for number, block in enumerate(file.read_text("utf-8").split("\n## ")[1:], 1):
            body = block.partition("\n")[2].strip()
            parts = sentences_of_writing(body) if genre == "essay" else body.split("\n")
            texts.append(Text(level, parts, number % _HELD_BACK_EVERY[genre] == 0))
    return texts
