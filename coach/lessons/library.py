"""Every written lesson: the patterns', the grammar topics and the confusable words."""

from collections.abc import Mapping
from functools import cache

from pydantic import TypeAdapter

from coach.lexicon.inflection import lemmas_of
from coach.patterns.lessons import pattern_lesson
from coach.patterns.record import records
from coach.text import data_files
from coach.text.words import lower_words
from domain.findings import Category, Finding
from domain.lessons import Lesson

_ABOUT_THE_WORDS = (Category.SPELLING, Category.WORD_CHOICE)


@cache
def topics() -> Mapping[str, Lesson]:
    return _read("data/topics")


@cache
def pairs() -> Mapping[str, Lesson]:
    return _read("data/pairs")


@cache
def written() -> Mapping[str, Lesson]:
    """All but the phrase rows', which are composed."""
    return {key: lesson for key in records() if (lesson := pattern_lesson(key))} | {**topics(), **pairs()}


def lesson_named(key: str) -> Lesson | None:
    return written().get(key) or pattern_lesson(key)


def lessons_for(finding: Finding) -> list[Lesson]:
    """The best first. A lesson on the very words that were swapped beats a general one on spelling or word choice."""
    found = [pattern_lesson(finding.pattern), _on_swapped_words(finding)]
    pattern = records().get(finding.pattern)
    if finding.category in _ABOUT_THE_WORDS and not (pattern and pattern.is_structural):
        found.reverse()
    return [lesson for lesson in found if lesson]


def _on_swapped_words(finding: Finding) -> Lesson | None:
    before, after = set(lower_words(finding.span)), set(lower_words(finding.fix))
    if len(before - after) != 1 or len(after - before) != 1:
        return None
    old, new = (
        {form for word in changed for form in (word, *lemmas_of(word))} for changed in (before - after, after - before)
    )
    for lesson in pairs().values():
        words = set(lesson.asked[0].split(" / "))
        if words & (old - new) and words & (new - old):
            return lesson
    return None


def _read(folder: str) -> Mapping[str, Lesson]:
    read = TypeAdapter(Lesson).validate_python
    files = data_files.tables(__package__, folder).values()
    return {key: read({"key": key, **table}) for tables in files for key, table in tables.items()}
