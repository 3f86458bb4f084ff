"""Turns the checker's phrase rows into things to teach: `titles.txt` gives each its phrase and meaning."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from rapidfuzz.distance import Postfix, Prefix

from coach.lexicon.inflection import lemmas_of
from coach.patterns.drill import Drill
from coach.patterns.phrases.rows import Row, all_rows
from coach.text import data_files
from coach.text.wording import tokens
from domain.findings import Category


@dataclass(frozen=True)
class Phrase:
    english: str
    chinese: str
    tip: str
    category: Category
    drill: Drill


@cache
def phrases() -> Mapping[str, Phrase]:
    rows = {row.key: row for row in all_rows()}
    return {
        key: Phrase(english, chinese, _tip(rows[key]), rows[key].category, example_drill(rows[key]))
        for key, english, chinese in data_files.rows(__package__, "titles.txt")
        if key in rows
    }


def example_drill(row: Row) -> Drill:
    old, new = _changed_words(row)
    return Drill(row.wrong_example, row.corrected_example, "", row.reason.format(wrong=old, right=new))


def _tip(row: Row) -> str:
    """The row's reason, about dictionary forms where the row spells them out: "eat", not the example's "eaten"."""
    old, new = _changed_words(row)
    names = [row.slots[index].name for index in row.changed if not row.slots[index].optional]
    is_spelled_out = all(name.islower() for name in (*names, row.fix)) and len(names) == len(old.split())
    return row.reason.format(wrong=" ".join(names) if is_spelled_out else old, right=row.fix if is_spelled_out else new)


def _changed_words(row: Row) -> tuple[str, str]:
    """The stretch of the example that the row's brackets cover, and what replaces it."""
    faulty, right = row.wrong_example.split(), row.corrected_example.split()
    names = {word for index in row.changed for word in row.slots[index].lemmas | row.slots[index].forms}
    start = Prefix.similarity(faulty, right)
    end = Postfix.similarity(faulty[start:], right[start:])
    while start and _is_one_of(faulty[start - 1], names):
        start -= 1
    while end and _is_one_of(faulty[-end], names):
        end -= 1
    old, new = (" ".join(words[start : len(words) - end]).strip(".,!?") for words in (faulty, right))
    return old, new


def _is_one_of(word: str, names: set[str]) -> bool:
    return any(not names.isdisjoint([token, *lemmas_of(token)]) for token in tokens(word))
