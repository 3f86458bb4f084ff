"""Reads each pattern's drills, which are sentences to mend. A drill in a pattern's record is one line:

    She {walk>walks} to work. | 她走路上班。 | 主语是 she，walk 要加 -s | walking; is walk

The last column, if there is one, has two more wrong fillings, which make the drill a choice as well.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from coach.lexicon.bank import load_bank
from coach.patterns.drill import Choice, Drill
from coach.patterns.phrases.rows import all_rows
from coach.patterns.phrases.teaching import example_drill, phrases
from coach.patterns.record import records
from coach.text import data_files
from coach.text.wording import BLANK

_MARKED = re.compile(r"([^{]*)\{([^>]*)>([^}]*)\}(.*)")


def drills(key: str) -> tuple[Drill, ...]:
    """A pattern's drills: the written ones, or a phrase row's example and the bank's. Empty if it has none."""
    if key in records() and (written := _written(key)):
        return written
    phrase = phrases().get(key)
    item = load_bank().find(phrase.english) if phrase else None
    if item and item.faulty:
        return Drill(item.faulty, item.example, item.example_chinese, item.note.rstrip("。")), *row_drills(key)
    return row_drills(key)


@cache
def _by_row_key() -> Mapping[str, list[Drill]]:
    found = defaultdict(list)
    for row in all_rows():
        found[row.key].append(example_drill(row))
    return dict(found)


def row_drills(key: str) -> tuple[Drill, ...]:
    """The examples of the phrase rows with this key. Each preposition key has dozens."""
    return tuple(_by_row_key().get(key, ()))


@cache
def _written(key: str) -> tuple[Drill, ...]:
    lines = (line for name in (*records()[key].drills_of, key) for line in records()[name].drills)
    return tuple(_drill(*data_files.columns(line)) for line in lines)


def _drill(marked: str, chinese: str, reason: str, others: str = "") -> Drill:
    match = _MARKED.fullmatch(marked)
    if match is None:
        raise ValueError(f"No {{wrong>right}} in: {marked}")
    before, old, new, after = match.groups()
    choice = Choice(before + BLANK + after, new, (old, *others.split("; "))) if others else None
    return Drill(before + old + after, before + new + after, chinese, reason, choice)
