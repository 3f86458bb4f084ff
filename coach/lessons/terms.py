"""Cuts a question, or a lesson's name, into the units that are compared."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from coach.english.words import parts_of_speech
from coach.text import data_files
from coach.text.language import GLUE_WORDS
from coach.text.plain import plain

BREAK = "|"  # stands for punctuation, which no name runs across
_PIECE = re.compile(r"[a-z]+(?:'[a-z]+)?|'s\b|[\u3400-\u9fff]|[^a-z\u3400-\u9fff\s-]+")
_LETTER = re.compile(r"[a-z\u3400-\u9fff]")
_SAME = {"somebody": "sb", "someone": "sb", "something": "sth"}


@dataclass(frozen=True)
class Unit:
    """A term of grammar under its first name, an English word, one Chinese character, or a break."""

    text: str
    is_term: bool = False
    is_everyday: bool = False  # a term, but asked for by a name that has another sense too

    @property
    def is_english(self) -> bool:
        return not self.is_term and self.text.isascii() and self.text != BREAK

    @property
    def is_known_word(self) -> bool:
        return self.text in GLUE_WORDS or bool(parts_of_speech(self.text))


def units(text: str) -> list[Unit]:
    pieces, names = _pieces(text), _names()
    found, at = [], 0
    while at < len(pieces):
        runs = (pieces[at:stop] for stop in range(min(len(pieces), at + _longest_name()), at, -1))
        name = next((run for run in runs if run in names), None)
        found.append(names[name] if name else Unit(_SAME.get(pieces[at], pieces[at])))
        at += len(name) if name else 1
    return found


def _pieces(text: str) -> tuple[str, ...]:
    return tuple(piece if _LETTER.search(piece) else BREAK for piece in _PIECE.findall(plain(text).lower()))


@cache
def _names() -> Mapping[tuple[str, ...], Unit]:
    return {
        _pieces(name.lstrip("?")): Unit(row[0], is_term=True, is_everyday=name.startswith("?"))
        for row in data_files.rows(__package__, "terms.txt")
        for name in row
    }


@cache
def _longest_name() -> int:
    return max(map(len, _names()))
