"""The checker's phrase rows as things to teach: `data/phrases.txt` gives each its phrase and meaning."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from coach.correction.diff import changes
from coach.correction.phrases.rows import Row, all_rows
from coach.progress.patterns.data_files import rows_of
from coach.progress.patterns.drill import Drill
from domain.findings import Category


@dataclass(frozen=True)
class Phrase:
    english: str
    chinese: str
    category: Category
    drill: Drill


@cache
def phrases() -> Mapping[str, Phrase]:
    rows = {row.key: row for row in all_rows()}
    return {
        key: Phrase(english, chinese, rows[key].category, example_drill(rows[key]))
        for _, (key, english, chinese) in rows_of("phrases.txt")
        if key in rows
    }


def example_drill(row: Row) -> Drill:
    faulty, right = row.wrong_example, row.corrected_example
    first, last = (changes(faulty, right)[end] for end in (0, -1))
    old, new = faulty[first.old[0] : last.old[1]].strip(), right[first.new[0] : last.new[1]].strip()
    return Drill(faulty, right, "", row.reason.format(wrong=old, right=new))
