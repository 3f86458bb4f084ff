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
    "essays": (3_000, 1),
    "corrected-interviews": (None, 1),
    "corrected-essays": (None, 1),
    "mandarin": (None, 2),
    "marked": (None, 1),
    "everyday": (4_000, 1),
    "small-talk": (2_000, 1),
    "crowd": (2_000, 1),
}
WITH_CONTEXT = 0.25  # the share of examples that have the turn before; `peilian check` gives none
BATCH_TOKENS = 512

_CORRECTED = {"corrected-interviews": 23_000, "corrected-essays": 7_000, "mandarin": 8_000, "marked": 3_500}
_MADE = {"everyday": 3_000, "small-talk": 1_500, "crowd": 1_500}
STAGES = (
    Stage("learning", _CORRECTED | _MADE | {"essays": 3_000, "interviews": 6_300, "chat": 600}, 1e-4),
    # It ends nearer to people's labels, which let more pass than a model's do.
    Stage(
        "finishing",
        {pool: count // 4 for pool, count in (_CORRECTED | _MADE).items()} | {"interviews": 6_300, "chat": 1_000},
        3e-5,
    ),
)
