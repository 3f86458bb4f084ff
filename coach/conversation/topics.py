"""Things to talk about, and role-plays. The content is in topics.toml and role_plays.toml."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from types import MappingProxyType
from typing import Any

from domain.levels import Band


@dataclass(frozen=True)
class Line:
    """Something that the coach says, in words for the two lower bands and for the two upper."""

    easy: str
    hard: str
    unless: re.Pattern[str] | None = None  # in the learner's words, this has answered it already

    def at(self, band: Band) -> str:
        return self.easy if band in (Band.A1_A2, Band.A2_B1) else self.hard


@dataclass(frozen=True)
class Goal:
    title: str  # Chinese
    cues: re.Pattern[str]  # in the learner's words, this achieves it
    phrase: str  # one good way to achieve it
    phrase_chinese: str


@dataclass(frozen=True)
class RolePlay:
    coach_role: str
    learner_role: str
    brief: str  # for the model: what its part knows, such as prices and hours
    script: tuple[Line, ...]
    closing: str
    goals: tuple[Goal, ...]


@dataclass(frozen=True)
class Topic:
    key: str
    title: str  # Chinese
    exams: frozenset[str]
    scene: str  # for the model: what the talk is about, or where it takes place
    opening: Line
    play: RolePlay | None = None

    def opener(self, band: Band) -> str:
        return self.opening.at(band)


def _cues(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{alternatives})\b".replace("'", "['’]?"), re.IGNORECASE)


def _line(row: dict[str, Any]) -> Line:
    return Line(row["easy"], row.get("hard", row["easy"]), _cues(row["unless"]) if "unless" in row else None)


def _role_play(row: dict[str, Any]) -> RolePlay:
    coach_role, learner_role = row["roles"]
    goals = tuple(Goal(goal["title"], _cues(goal["cues"]), *goal["phrase"]) for goal in row["goals"])
    return RolePlay(coach_role, learner_role, row["brief"], tuple(map(_line, row["script"])), row["closing"], goals)


def _topics(name: str) -> dict[str, Topic]:
    rows = tomllib.loads((files("coach.conversation") / name).read_text(encoding="utf-8"))
    return {
        key: Topic(
            key,
            row["title"],
            frozenset(row["exams"]),
            row["scene"],
            _line(row),
            _role_play(row) if "roles" in row else None,
        )
        for key, row in rows.items()
    }


TOPICS: Mapping[str, Topic] = MappingProxyType(_topics("topics.toml") | _topics("role_plays.toml"))
