"""Finds the lesson that a question asks for. A wrong lesson is worse than none, so all that it names must fit."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from coach.lessons.library import written
from coach.lessons.question import Form, Question, other_chinese
from coach.lessons.terms import BREAK, Unit, units
from coach.text.language import GLUE_WORDS
from domain.lessons import Lesson

_MOST_RELATED = 4
_MOST_OTHER_CHINESE = 12  # characters of a question that are neither the lesson's name nor mere asking
# They may hang on a name without changing it: "the present perfect tense", "be used to doing sth".
_PADDING = frozenset("a an the to be do doing done sb sth tense tenses form forms sentence sentences".split())
_ASKING = frozenset(
    "what what's whats when why how which where is are does do i we should can need use used using it of for in "
    "with about after before here explain tell teach me help understand don't get know am i'm confused by mean "
    "means work works make and or english them".split()
)
_PREPOSITIONS = frozenset("in on at to for of with by".split())
_GENERAL_TERMS = frozenset("语法 动词 名词 形容词 副词 代词 介词 连词 从句 主句 时态 主语 谓语 定语 状语 原形".split())

_Name = tuple[str, ...]


@dataclass(frozen=True)
class _Phrasing:
    lesson: Lesson
    names: tuple[_Name, ...]  # the longest first
    needed: int  # how many of them the question must hold


@dataclass(frozen=True)
class _Match:
    phrasing: _Phrasing
    count: int  # names found
    used: tuple[Unit, ...]
    left: tuple[Unit, ...]  # English words and terms that no name accounts for
    other_chinese: int

    @property
    def rank(self) -> tuple[int, int, int, int]:
        return -len(self.left), self.count, len(self.used), self.count - len(self.phrasing.names)


def find_lesson(question: Question) -> Lesson | None:
    matches = list(_matches(question))
    whole = [match for match in matches if match.count >= match.phrasing.needed and _answers(match, question)]
    if whole:
        return max(whole, key=lambda match: match.rank).phrasing.lesson
    # "borrow 怎么用": the one lesson that compares the word with others
    alone = {match.phrasing.lesson for match in matches if _is_about_one_word(match, question)}
    return alone.pop() if len(alone) == 1 else None


def related_lessons(question: Question) -> list[Lesson]:
    """Those that name something in the question, to offer when none answers it."""
    telling = [match for match in _matches(question) if _tells_of(match)]
    telling.sort(key=lambda match: (match.count >= match.phrasing.needed, match.rank), reverse=True)
    return list(dict.fromkeys(match.phrasing.lesson for match in telling))[:_MOST_RELATED]


def _answers(match: _Match, question: Question) -> bool:
    has_term = any(unit.is_term for unit in match.used)
    is_exact = not match.left and not match.other_chinese
    if any(unit.is_everyday for unit in match.used) and not is_exact and match.count == 1:
        return False
    if not has_term and not any(unit.is_english for unit in match.used):  # everyday Chinese, such as 除非 or 日期
        is_meaning = "".join(unit.text for unit in match.used) in match.phrasing.lesson.means
        if is_meaning:
            return is_exact and question.names_words and question.form is Form.COMPARISON
        return is_exact and question.form in (Form.USAGE, Form.COMPARISON)
    if question.form is Form.BARE:
        return is_exact and (has_term or match.count > 1)
    if not question.is_in_chinese and not has_term:
        return is_exact and question.form is not Form.OTHER and (match.count > 1 or question.form is Form.USAGE)
    if question.form in (Form.COMPARISON, Form.CHOICE):
        if match.count == 1:  # 时态的区别, but not 这两个介词的区别
            return is_exact and Unit("这") not in question.about
        if all(unit.is_term and (not has_term or _is_taught(unit, match.phrasing.lesson)) for unit in match.left):
            return True  # beside English words, a term is only where they stand: 宾语从句用 if 还是 whether
        return question.form is Form.CHOICE and _all_taught(match)
    if match.count == 1 and not has_term and question.form is Form.OTHER:
        return is_exact
    return _all_taught(match) and (match.count > 1 or match.other_chinese <= _MOST_OTHER_CHINESE)


def _is_about_one_word(match: _Match, question: Question) -> bool:
    is_one_of_a_group = match.phrasing.needed == 2 and any(" / " in name for name in match.phrasing.lesson.asked)
    is_exact = not match.left and not match.other_chinese
    is_about_a_word = question.is_in_chinese or question.names_words or question.is_about_no_thing
    return question.form is Form.USAGE and is_about_a_word and is_one_of_a_group and is_exact and _tells_of(match)


def _tells_of(match: _Match) -> bool:
    return any(
        unit.text not in _GENERAL_TERMS if unit.is_term else unit.is_english and unit.text not in GLUE_WORDS | _PADDING
        for unit in match.used
    )


def _all_taught(match: _Match) -> bool:
    return all(_is_taught(unit, match.phrasing.lesson) for unit in match.left)


def _is_taught(unit: Unit, lesson: Lesson) -> bool:
    return unit.text in _GENERAL_TERMS or any(unit.text == own.text for own in units(f"{lesson.title}|{lesson.rule}"))


def _matches(question: Question) -> Iterator[_Match]:
    texts = [unit.text for unit in question.about]
    present = set(texts)
    for phrasing in _phrasings():
        taken: set[int] = set()
        count = sum(_take(name, texts, taken) for name in phrasing.names if name[0] in present)
        if count:
            yield _match(phrasing, count, question, taken)


def _take(name: _Name, texts: Sequence[str], taken: set[int]) -> bool:
    for start in range(len(texts) - len(name) + 1):
        places = range(start, start + len(name))
        if tuple(texts[start : places.stop]) == name and taken.isdisjoint(places):
            taken.update(places)
            return True
    return False


def _match(phrasing: _Phrasing, count: int, question: Question, taken: set[int]) -> _Match:
    about = question.about
    used = [about[at] for at in sorted(taken)]
    explained = set(taken)
    for at in (*range(len(about)), *reversed(range(len(about)))):  # padding spreads outwards from a name
        if about[at].text in _PADDING and explained & {at - 1, at + 1}:
            explained.add(at)
    rest = [unit for at, unit in enumerate(about) if at not in explained and unit.text != BREAK]
    spared = {unit.text for unit in used}
    if not question.is_in_chinese and question.form is not Form.COMPARISON and any(unit.is_term for unit in used):
        spared |= _PADDING | _ASKING
    # A word on both sides is only the setting ("less people or fewer people"), but it decides a preposition.
    if count > 1 and _PREPOSITIONS.isdisjoint(unit.text for unit in used):
        spared |= {unit.text for unit in rest if unit.is_english and rest.count(unit) > 1}
    left = [unit for unit in rest if (unit.is_term or unit.is_english) and unit.text not in spared]
    return _Match(phrasing, count, tuple(used), tuple(left), other_chinese(rest))


@cache
def _phrasings() -> list[_Phrasing]:
    found = []
    for lesson in written().values():
        for asked in (*lesson.asked, *lesson.means):
            names = [tuple(unit.text for unit in units(name)) for name in re.split(" [+/] ", asked)]
            needed = 2 if " / " in asked else len(names)
            found.append(_Phrasing(lesson, tuple(sorted(names, key=len, reverse=True)), needed))
    return found
