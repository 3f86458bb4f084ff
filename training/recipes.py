"""How much of each kind of text a run prepares, and how it trains on it."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Stage:
    name: str
    mix: Mapping[str, int]  # examples from each pool
    rate: float
    batch_tokens: int


@dataclass(frozen=True)
class Recipe:
    pools: Mapping[str, tuple[int | None, int]]  # how many of its texts each pool takes, and how many copies of each
    with_context: float  # the share of examples that have the turn before; `peilian check` gives none
    only_short_faulty_essays: bool = False  # they teach the most for each token


RECIPES = {
    "cpu": Recipe(
        {
            "essays": (3_000, 1),
            "interviews": (None, 2),
            "chat": (None, 3),
            "marked": (1_400, 1),
            "everyday": (1_100, 1),
            "small-talk": (400, 1),
        },
        with_context=0.3,
        only_short_faulty_essays=True,
    ),
    "gpu": Recipe(
        {
            "essays": (None, 2),
            "interviews": (None, 6),
            "chat": (None, 8),
            "marked": (None, 4),
            "mended": (None, 2),
            "mended-spoilt": (None, 5),
            "everyday": (None, 3),
            "small-talk": (None, 4),
            "chatty": (None, 10),
            "crowd": (80_000, 3),
            "said": (None, 3),
            "said-spoilt": (None, 2),
        },
        with_context=0.5,
    ),
}
