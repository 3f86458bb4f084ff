"""Gives the lesson of a pattern: written in its record, or composed from its phrase row."""

from dataclasses import replace

from coach.patterns.keys import COLLOCATION, catch_all
from coach.patterns.phrases.teaching import Phrase, phrases
from coach.patterns.record import records
from domain.findings import Category
from domain.lessons import Example, Lesson

_GENERAL = {Category.COLLOCATION: COLLOCATION, Category.WORD_CHOICE: "word-choice"}


def pattern_lesson(key: str) -> Lesson | None:
    if pattern := records().get(key):
        return pattern.lesson and replace(pattern.lesson, key=key, title=pattern.title)
    phrase = phrases().get(key)
    return _composed(key, phrase) if phrase else None


def _composed(key: str, phrase: Phrase) -> Lesson | None:
    """The row's own reason and sentence, then the general lesson of its kind."""
    general = pattern_lesson(_general_key(phrase))
    own = Example(phrase.drill.right, f"不要写成：{phrase.drill.faulty}")
    return general and Lesson(
        f"{phrase.tip}。\n{general.rule}",
        general.trap,
        (own, general.examples[0]),
        exercise=None,
        key=key,
        title=f"{phrase.english}（{phrase.chinese}）",
    )


def _general_key(phrase: Phrase) -> str:
    faulty, right = (set(text.lower().rstrip(".?!").split()) for text in (phrase.drill.faulty, phrase.drill.right))
    if phrase.category is Category.PREPOSITION:
        return (
            "extra-preposition" if right < faulty else "missing-preposition" if faulty < right else "wrong-preposition"
        )
    return _GENERAL.get(phrase.category) or catch_all(phrase.category)
