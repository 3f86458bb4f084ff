"""Looks up a pattern by its key, among the records and the phrase rows."""

import re
from collections.abc import Mapping
from functools import cache

from coach.patterns.phrases.teaching import phrases
from coach.patterns.record import Pattern, records
from coach.text.shortening import one_line
from coach.text.wording import has_chinese
from domain.findings import Category

_LONGEST_TITLE = 60
_GENERAL_TIP = "对照改正后的说法，用它再说一句自己的话"


def describe(key: str, title: str = "") -> Pattern:
    """The pattern with this key, or a stand-in named by `title` if only a speaking report or an import knows it."""
    if known := records().get(key) or known_patterns().get(key):
        return known
    from_key = one_line(re.sub(r"[-_:]+", " ", key), _LONGEST_TITLE)
    title = one_line(title, _LONGEST_TITLE) or from_key or "其他错误"
    english_title = next((name for name in (title, from_key) if name and not has_chinese(name)), title)
    return Pattern(key, Category.GRAMMAR, title, english_title, _GENERAL_TIP)


@cache
def known_patterns() -> Mapping[str, Pattern]:
    rows = {key: Pattern(key, row.category, row.english, row.english, row.tip) for key, row in phrases().items()}
    return rows | dict(records())
