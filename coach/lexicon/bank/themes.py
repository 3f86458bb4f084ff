"""Matching what a learner asks for with the bank's themes."""

import re
from collections.abc import Sequence
from functools import lru_cache

from coach.lexicon.bank.reader import ThemedSet
from coach.lexicon.inflection import lemmas_of
from coach.text import data_files
from coach.text.words import letter_runs
from domain.exams import exam_named

_FILLER = re.compile(
    r"\b(a|an|the|and|or|of|in|on|at|to|for|about|with|your|my|words?|vocabulary|english)\b"
    r"|关于|有关|相关|方面|单词|词汇|英语|英文|主题|话题|常用|的"
)
_MENTIONS_OF_A_THEME = 4


class ThemeIndex:
    def __init__(self, sets: Sequence[ThemedSet]) -> None:
        self._sets = sets
        self._topics = _topics_by_name()
        self._titles = [_Text(f"{s.theme} {s.theme_chinese} {s.other_names}") for s in sets]
        self._items = [[_Text(f"{item.english} {item.chinese}") for item in s.items] for s in sets]
        self._examples = [[_Text(f"{item.example} {item.example_chinese}") for item in s.items] for s in sets]

    def about(self, theme: str) -> list[ThemedSet]:
        """Sets with the theme in their title, then those of that topic, then those whose items keep returning to it."""
        name, terms = _plain(theme), _terms(theme)
        if exact := [s for s in self._sets if name in (_plain(s.theme), _plain(s.theme_chinese)) and len(terms) > 1]:
            return exact
        if not terms:
            return []
        if exam := exam_named(theme) or exam_named(terms[0]):
            return [themed for themed in self._sets if exam.key in themed.exams]
        topic = self._topic_of(terms)
        titled = [s for s, title in zip(self._sets, self._titles, strict=True) if title.has_all(terms)]
        if topic:
            return list(dict.fromkeys(s for s in (*titled, *self._sets) if s.topic == topic))
        dwelling = [
            themed
            for themed, items, examples in zip(self._sets, self._items, self._examples, strict=True)
            if themed.topic != "usage"
            and 2 * sum(text.has_all(terms) for text in items) + sum(text.has_all(terms) for text in examples)
            >= _MENTIONS_OF_A_THEME
        ]
        return titled or dwelling

    def nearest(self, theme: str, count: int) -> list[ThemedSet]:
        """Always `count` sets: with nothing in common, the first of the bank."""
        terms = _terms(theme)
        pieces = {piece for term in terms for piece in _pieces(term)}
        topics = {self._topic_of([piece]) for piece in pieces}

        def closeness(index: int) -> float:
            texts = [(self._titles[index], 4), *((t, 2) for t in self._items[index])]
            texts += [(text, 1) for text in self._examples[index]]
            shared = sum(weight * min(len(p), 2) ** 4 for p in pieces for text, weight in texts if text.has_all([p]))
            return shared + 40 * (self._sets[index].topic in topics)

        order = sorted(range(len(self._sets)), key=closeness, reverse=True)
        return list(dict.fromkeys([*self.about(theme), *(self._sets[index] for index in order)]))[: max(count, 0)]

    def _topic_of(self, terms: Sequence[str]) -> str | None:
        name = " ".join(terms)
        return self._topics.get(name) or self._topics.get(name.removesuffix("s"))


class _Text:
    def __init__(self, text: str) -> None:
        self._text = f" {_plain(text)} "

    def has_all(self, terms: Sequence[str]) -> bool:
        return all(any(spelling in self._text for spelling in _spellings(term)) for term in terms)


@lru_cache(maxsize=256)
def _spellings(term: str) -> list[str]:
    if not term.isascii():
        return [term]
    return [f" {stem}{ending} " for stem in (term, *lemmas_of(term)[:1]) for ending in ("", "s", "ing")]


def _plain(text: str) -> str:
    return " ".join(letter_runs(text))


def _terms(theme: str) -> list[str]:
    return _FILLER.sub(" ", _plain(theme)).split()[:8]


def _pieces(term: str) -> list[str]:
    """Chinese has no spaces, so its characters and their pairs stand in for words."""
    return [term] if term.isascii() else [term[i : i + size] for size in (1, 2) for i in range(min(len(term), 8))]


def _topics_by_name() -> dict[str, str]:
    rows = data_files.rows(__package__, "topics.txt")
    return {_plain(name): topic for topic, names in rows for name in (topic, *names.split(","))}
