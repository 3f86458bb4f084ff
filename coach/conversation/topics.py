"""Things to talk about, and role-plays. The content is in topics.toml."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from types import MappingProxyType
from typing import Any

from domain.levels import Band

EXAMS = ("gaokao", "cet4", "cet6", "kaoyan", "ielts", "toefl", "gre")


@dataclass(frozen=True)
class Topic:
    key: str
    title: str  # Chinese
    role_play: bool
    exams: frozenset[str]
    scene: str  # for the model: what the talk is about, or where it takes place
    easy_opener: str
    hard_opener: str
    stock_questions: tuple[str, ...]  # within every band; asked when the model finds no good one
    coach_role: str = ""
    learner_role: str = ""

    def opener(self, band: Band) -> str:
        return self.easy_opener if band in (Band.A1_A2, Band.A2_B1) else self.hard_opener


def _topic(key: str, row: dict[str, Any]) -> Topic:
    coach_role, learner_role = row.get("roles", ("", ""))
    return Topic(
        key=key,
        title=row["title"],
        role_play=bool(coach_role),
        exams=frozenset(row["exams"]),
        scene=row["scene"],
        easy_opener=row["easy"],
        hard_opener=row["hard"],
        stock_questions=tuple(row["questions"]),
        coach_role=coach_role,
        learner_role=learner_role,
    )


_ROWS = tomllib.loads((files("coach.conversation") / "topics.toml").read_text(encoding="utf-8"))
TOPICS: Mapping[str, Topic] = MappingProxyType({key: _topic(key, row) for key, row in _ROWS.items()})
