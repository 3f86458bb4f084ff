"""How much of each kind of text a run prepares, and how it trains on it."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Stage:
    name: str
    mix: Mapping[str, int]  # examples from each pool
    rate: float


# How many of its texts each pool takes (None for all), and how many examples it makes of each.
POOLS: Mapping[str, tuple[int | None, int]] = {
    "interviews": (None, 2),
    "chat": (None, 4),
    "essays": (5_000, 1),
    "corrected-interviews": (None, 2),
    "corrected-essays": (None, 2),
    "mandarin": (None, 3),
    "marked": (None, 2),
    "everyday": (12_000, 1),
    "small-talk": (8_000, 1),
    "crowd": (6_000, 1),
}
WITH_CONTEXT = 0.25  # the share of examples that have the turn before; `peilian check` gives none
BATCH_TOKENS = 1024

_CORRECTED = {"corrected-interviews": 68_000, "corrected-essays": 28_000, "mandarin": 22_000, "marked": 9_000}
_MADE = {"everyday": 10_000, "small-talk": 6_500, "crowd": 5_000}
STAGES = (
    Stage("learning", _CORRECTED | _MADE | {"essays": 5_000, "interviews": 12_600, "chat": 1_200}, 1e-4),
    # It ends nearer to people's labels, which let more pass than a model's do.
    Stage(
        "finishing",
        {pool: count // 8 for pool, count in (_CORRECTED | _MADE).items()} | {"interviews": 8_000, "chat": 1_000},
        2e-5,
    ),
)
