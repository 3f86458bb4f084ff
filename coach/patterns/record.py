"""Loads each pattern's record: the file `<key>.toml` in its family's folder, beside its rules and its detector."""

import pkgutil
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from pydantic import ConfigDict, TypeAdapter, with_config

import coach.patterns
from coach.text import data_files
from domain.findings import Category
from domain.lessons import Lesson


@dataclass(frozen=True)
class Cue:
    """How a remark in a speaking report names the pattern."""

    words: str  # a regular expression
    rank: int  # the lowest is tried first
    outranks_edit: bool = False  # the changed words alone do not show this pattern


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True)
class Pattern:
    key: str  # stored with learners' mistakes, so never renamed
    category: Category
    title: str  # Chinese; for a phrase row, the phrase
    english_title: str
    tip: str  # Chinese, with no final stop
    is_structural: bool = False  # a detector finds its right use; for any other, ask `uses_phrase`
    is_major: bool = False  # as a model's finding, it blocks at `lenient` too
    is_broad: bool = False  # it would lump every wrong word of a speaking report together
    is_offered_to_endpoint: bool = False
    exam_tag: str = ""  # english-exam-coach's name for it, where that is finer than the category
    cue: Cue | None = None
    invitations: tuple[str, ...] = ()  # chat questions, in easy words, whose natural answer needs the structure
    invitations_of: tuple[str, ...] = ()  # patterns whose questions serve this one too
    drills: tuple[str, ...] = ()  # in the format that `drills.py` describes
    drills_of: tuple[str, ...] = ()
    lesson: Lesson | None = None  # every record has one; a phrase row's is composed in `lessons.py`


@cache
def records() -> Mapping[str, Pattern]:
    """Every pattern but the phrase rows, by key."""
    read = TypeAdapter(Pattern).validate_python
    families = (found.name for found in pkgutil.iter_modules(coach.patterns.__path__, "coach.patterns.") if found.ispkg)
    tables = (entry for family in families for entry in data_files.tables(family).items())
    return {key: read({"key": key, **table}) for key, table in tables}


def pattern_invitations(key: str) -> tuple[str, ...]:
    """The questions that draw a pattern out of the learner; empty if it has none."""
    if (pattern := records().get(key)) is None:
        return ()
    return tuple(question for name in (*pattern.invitations_of, key) for question in records()[name].invitations)
