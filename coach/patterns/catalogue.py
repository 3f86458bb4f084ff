"""What each pattern key is called."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from coach.patterns.data_files import rows_of
from coach.patterns.phrases.teaching import phrases
from coach.text.wording import has_chinese
from domain.findings import Category

_LONGEST_TITLE = 60
_GENERAL_TIP = "对照改正后的说法，用它再说一句自己的话"


@dataclass(frozen=True)
class Pattern:
    key: str
    title: str  # Chinese; for a phrase row, the phrase
    english_title: str
    tip: str  # Chinese, with no final stop
    category: Category
    is_structural: bool  # `used_rightly` knows it; for any other, ask `uses_phrase`


def describe(key: str, title: str = "") -> Pattern:
    """`title` names a pattern that only a speaking report or an import knows."""
    if known := known_patterns().get(key):
        return known
    from_key = _one_line(re.sub(r"[-_:]+", " ", key))
    title = _one_line(title) or from_key or "其他错误"
    english_title = next((name for name in (title, from_key) if name and not has_chinese(name)), title)
    return Pattern(key, title, english_title, _GENERAL_TIP, Category.GRAMMAR, is_structural=False)


@cache
def known_patterns() -> Mapping[str, Pattern]:
    from_rows = {
        key: Pattern(key, phrase.english, phrase.english, phrase.tip, phrase.category, is_structural=False)
        for key, phrase in phrases().items()
    }
    return from_rows | {
        key: Pattern(key, title, english_title, tip, Category(category), kind == "structural")
        for (category, kind), (key, title, english_title, tip) in rows_of("catalogue.txt")
    }


def _one_line(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST_TITLE else line[: _LONGEST_TITLE - 1].rstrip() + "…"
