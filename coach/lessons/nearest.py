"""Ranks the lessons for a question that names none, by what it shares with each lesson and its sample questions."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from coach.lessons.library import written
from coach.lessons.question import Form, read_question
from coach.lessons.terms import BREAK, units
from coach.lexicon.inflection import lemmas_of
from coach.text import data_files
from coach.text.language import GLUE_WORDS
from domain.lessons import Lesson

# Chosen on held-out sample questions. A lesson is sure when its cosine leads a share of the next one's by so much.
_SURE_LEAD, _SHARE_OF_NEXT, _WORTH_OFFERING = 0.17, 0.7, 0.05
_MOST_OFFERED = 3
_MOST_COMPARED_WORDS = 5  # more are the learner's example
_NAME_COUNT = 3  # a lesson's title and names count as so many sample questions
_DAMPING = 0.7
_PAIR_WEIGHT = 0.6


@dataclass(frozen=True)
class Nearest:
    sure: Lesson | None
    others: tuple[Lesson, ...]


class LessonIndex:
    """TF-IDF over words, their lemmas, terms and pairs of neighbours, with one vector a lesson."""

    def __init__(self, samples: Iterable[tuple[str, str]]) -> None:
        counts = {key: Counter(_keywords(lesson.rule + lesson.trap)) for key, lesson in written().items()}
        for key, lesson in written().items():
            counts[key].update(dict.fromkeys(_keywords(BREAK.join([lesson.title, *lesson.asked])), _NAME_COUNT))
        for key, question in samples:
            counts[key].update(_keywords(question))
        self._lessons_with = Counter(keyword for own in counts.values() for keyword in own)
        self._postings: defaultdict[str, list[tuple[str, float]]] = defaultdict(list)
        for key, own in counts.items():
            for keyword, weight in self._vector(own):
                self._postings[keyword].append((key, weight))

    def _ranked(self, question: str) -> list[tuple[str, float]]:
        scores: defaultdict[str, float] = defaultdict(float)
        for keyword, weight in self._vector(Counter(_keywords(question))):
            for key, other in self._postings.get(keyword, ()):
                scores[key] += weight * other
        return sorted(scores.items(), key=lambda scored: (-scored[1], scored[0]))

    def nearest(self, question: str) -> Nearest:
        ranked = [*self._ranked(question), ("", 0.0), ("", 0.0)]
        lessons = [written()[key] for key, score in ranked[: _MOST_OFFERED + 1] if score >= _WORTH_OFFERING]
        if ranked[0][1] - _SHARE_OF_NEXT * ranked[1][1] >= _SURE_LEAD and _covers(lessons[0], question):
            return Nearest(lessons[0], tuple(lessons[1:]))
        return Nearest(None, tuple(lessons[:_MOST_OFFERED]))

    def _vector(self, counts: Counter[str]) -> Iterator[tuple[str, float]]:
        weights = {keyword: count**_DAMPING * self._rarity(keyword) for keyword, count in counts.items()}
        length = math.hypot(*weights.values())
        return ((keyword, weight / length) for keyword, weight in weights.items())

    def _rarity(self, keyword: str) -> float:
        rarity = math.log(1 + len(written()) / (1 + self._lessons_with[keyword]))
        return rarity * _PAIR_WEIGHT if " " in keyword else rarity


def sample_questions() -> list[tuple[str, str]]:
    """Each with its lesson's key."""
    return [(key, question) for key, question in data_files.rows(__package__, "questions.txt")]


@cache
def lesson_index() -> LessonIndex:
    """Takes a second to build."""
    return LessonIndex(sample_questions())


def _covers(lesson: Lesson, text: str) -> bool:
    """A lesson on *in* and *into* does not compare *look after* with *look into*."""
    question = read_question(text)
    if question is None or question.form is not Form.COMPARISON:
        return True
    words = [unit for unit in question.about if unit.is_english]
    taught = {unit.text for unit in units(BREAK.join([lesson.title, *lesson.asked, lesson.rule]))}
    return len(words) > _MOST_COMPARED_WORDS or all(word.text in taught | GLUE_WORDS for word in words)


def _keywords(text: str) -> set[str]:
    found = units(text)
    singles = {unit.text for unit in found if unit.is_term or unit.is_english}
    singles |= {f"={next(iter(lemmas_of(unit.text)), unit.text)}" for unit in found if unit.is_english}
    pairs = (pair for pair in pairwise(found) if pair[0].is_english == pair[1].is_english)
    return singles | {f"{one.text} {other.text}" for one, other in pairs if BREAK not in (one.text, other.text)}
