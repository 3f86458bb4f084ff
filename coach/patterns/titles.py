"""Drops findings of article or number in titles. Chat types "toy story" in lower case, so it looks like a noun."""

import re
from collections.abc import Iterable

from coach.english.nominals import word_class
from domain.findings import Category, Finding

_TITLES = word_class("titles", "titles.txt")
_TITLE = re.compile(rf"\b(?:{'|'.join(sorted(_TITLES, key=len, reverse=True)).replace('-', '[ -]')})\b", re.IGNORECASE)
_LONGEST = max(map(len, _TITLES))
_NUMBER = ("plural-noun", "singular-noun", "uncountable")


def outside_titles(text: str, findings: Iterable[Finding]) -> list[Finding]:
    """The findings, less those that would give a title an article or change its number."""
    return [f for f in findings if not (_is_about_a_noun(f) and _touches_title(text, f))]


def _is_about_a_noun(finding: Finding) -> bool:
    return finding.category is Category.ARTICLE or finding.pattern in _NUMBER


def _touches_title(text: str, finding: Finding) -> bool:
    near = _TITLE.finditer(text, max(finding.start - _LONGEST, 0), finding.end + _LONGEST)
    return any(title.start() < finding.end and finding.start < title.end() for title in near)
