"""Parses the phrase rows of `data/*.txt`. Each row describes one faulty phrase and its fix.

    == collocation clear verb
    open-light | [open] … light/lamp | turn on | 开灯用 turn on，不用 {wrong} | She {opened>turned on} the light.

A heading gives the category (for keys that have no record) and severity of the rows below it, and what they are: a
`verb` and what follows it, a `noun` phrase, or `other`.

A row has a pattern key, the faulty words, the fix for those in brackets (`-` deletes them),
a reason, and an example that the tests run. Three columns may follow: `natural:` a better fix, `unless:` words that
call the row off when they stand near, and `right:` a near miss that must pass.

    light/lamp   either word, in any inflection          =light   this form only
    the?         may be absent                           !of      the neighbour on this side is not this word
    …            determiners, adjectives, possessives    DEVICE   a list in `classes.txt`, or a phrase of `spans.py`

The fix takes the inflection of what it replaces; a bracketed word that it names again stays as it was typed.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from coach.patterns.phrases.classes import word_classes
from coach.patterns.phrases.spans import SPANS
from coach.patterns.record import records
from coach.text import data_files
from domain.findings import Category, Severity

_EXAMPLE_EDIT = re.compile(r"\{([^{}>]*)>([^{}]*)\}")


class Kind(StrEnum):
    VERB = "verb"
    NOUN = "noun"
    OTHER = "other"


@dataclass(frozen=True)
class Slot:
    name: str  # its first alternative, by which a fix names it
    lemmas: frozenset[str]
    forms: frozenset[str]
    spans: tuple[str, ...]
    optional: bool
    forbidden: bool


@dataclass(frozen=True, eq=False)
class Row:
    key: str
    category: Category
    severity: Severity
    kind: Kind
    slots: tuple[Slot, ...]
    changed: range  # the slots in brackets
    fix: str
    reason: str
    wrong_example: str
    corrected_example: str
    natural: str | None
    unless: frozenset[str]
    right_example: str | None


@cache
def all_rows() -> tuple[Row, ...]:
    return tuple(parse_rows("\n".join(data_files.lines(__package__, "data"))))


def parse_rows(text: str) -> Iterator[Row]:
    heading: list[str] = []
    for line in text.splitlines():
        if line.startswith("=="):
            heading = line.split()[1:]
        elif line.strip() and not line.startswith("#"):
            try:
                yield _row(heading, line)
            except (KeyError, ValueError) as error:
                raise ValueError(f"Malformed row ({error}): {line}") from error


def _row(heading: list[str], line: str) -> Row:
    category, severity, kind = heading
    key, words, fix, reason, example, *rest = data_files.columns(line)
    extras = dict(column.split(": ", 1) for column in rest)
    if unknown := extras.keys() - {"natural", "unless", "right"}:
        raise KeyError(*unknown)
    before, changed, after = (part.split() for part in re.split(r"[\[\]]", words))
    return Row(
        key=key,
        category=records()[key].category if key in records() else Category(category),
        severity=Severity[severity.upper()],
        kind=Kind(kind),
        slots=tuple(_slot(word) for word in (*before, *changed, *after)),
        changed=range(len(before), len(before) + len(changed)),
        fix="" if fix == "-" else fix,
        reason=reason,
        wrong_example=" ".join(_EXAMPLE_EDIT.sub(r"\1", example).split()),
        corrected_example=" ".join(_EXAMPLE_EDIT.sub(r"\2", example).split()),
        natural=extras.get("natural"),
        unless=frozenset(word for name in extras.get("unless", "").split() for word in _words(name)),
        right_example=extras.get("right"),
    )


@cache
def _slot(text: str) -> Slot:
    names = text.removeprefix("!").removesuffix("?").split("/")
    words = [word for name in names if name not in SPANS for word in _words(name)]
    return Slot(
        name=names[0].removeprefix("="),
        lemmas=frozenset(word for word in words if not word.startswith("=")),
        forms=frozenset(word[1:] for word in words if word.startswith("=")),
        spans=tuple(name for name in names if name in SPANS),
        optional=text.endswith("?"),
        forbidden=text.startswith("!"),
    )


def _words(name: str) -> frozenset[str]:
    return word_classes()[name] if name.isupper() else frozenset([name])
