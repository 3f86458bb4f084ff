"""The questions of the mock speaking test."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from coach.text import data_files

LONG_TURN = 2  # the part in which the candidate talks alone, from a card


@dataclass(frozen=True)
class MockQuestion:
    part: int
    text: str
    points: tuple[str, ...] = ()  # what the card says to cover


@dataclass(frozen=True)
class MockSet:
    title: str  # Chinese
    questions: tuple[MockQuestion, ...]


@cache
def mock_sets() -> Mapping[str, MockSet]:
    return {
        name: MockSet(
            fields["title"],
            (
                *(MockQuestion(1, text) for text in fields["interview"]),
                MockQuestion(LONG_TURN, fields["card"], tuple(fields["points"])),
                *(MockQuestion(3, text) for text in fields["discussion"]),
            ),
        )
        for name, fields in data_files.tables(__package__, "mock_sets.toml")["mock_sets"].items()
    }
