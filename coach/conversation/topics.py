"""Things to talk about, and role-plays. The content is in topics.toml and role_plays.toml."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from types import MappingProxyType
from typing import Any

from coach.conversation.wording import pattern
from domain.levels import Band


@dataclass(frozen=True)
class Line:
    """Something that the coach says, in words for the two lower bands and for the two upper."""

    easy: str
    hard: str
    unless: re.Pattern[str] | None = None  # in the learner's words, this has answered it already

    def at(self, band: Band) -> str:
        return self.easy if band in (Band.A1_A2, Band.A2_B1) else self.hard

    def ends(self, reply: str) -> bool:
        return reply.endswith((self.easy, self.hard))


@dataclass(frozen=True)
class Goal:
    title: str  # Chinese
    cues: re.Pattern[str]  # in the learner's words, this achieves it
    phrase: str  # one good way to achieve it
    phrase_chinese: str
    asks: bool = False  # a cue counts only in a question
    may_be_negated: bool = False  # a cue counts after a negation too: "not spicy"
    asked_by: Line | None = None  # an answer to this line needs no cue
    answer: re.Pattern[str] | None = None  # what such an answer holds, if not just anything will do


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
    return pattern(rf"\b(?:{alternatives})\b")


def _line(row: dict[str, Any]) -> Line:
    return Line(row["easy"], row.get("hard", row["easy"]), _cues(row["unless"]) if "unless" in row else None)


def _goal(row: dict[str, Any], lines: Sequence[Line]) -> Goal:
    phrase, chinese = row["phrase"]
    (asked_by,) = [line for line in lines if row["asked_by"] in line.easy] if "asked_by" in row else [None]
    answer = _cues(row["answer"]) if "answer" in row else None
    asks, may_be_negated = row.get("asks", False), row.get("may_be_negated", False)
    return Goal(row["title"], _cues(row["cues"]), phrase, chinese, asks, may_be_negated, asked_by, answer)


def _role_play(row: dict[str, Any]) -> RolePlay:
    coach_role, learner_role = row["roles"]
    script = tuple(map(_line, row["script"]))
    goals = tuple(_goal(goal, (_line(row), *script)) for goal in row["goals"])
    return RolePlay(coach_role, learner_role, row["brief"], script, row["closing"], goals)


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
