"""Spots edits that no source may make: one that writes a non-word, and one that reverses what the learner meant."""

import re

from coach.checker.merge import apply
from coach.lexicon.spelling_data import dictionary_words
from coach.text.plain import plain
from coach.text.words import SPELT_WORD
from domain.findings import Category, Finding

_CONTRACTION = re.compile(
    r"(?:do|does|did|is|are|was|were|has|have|had|ca|could|wo|would|should|must|need)n'?t"
    r"|\w+'(?:s|d|ll|re|ve|m)|o'clock"
)
_LESSENING = frozenset({"less", "least", "fewer", "fewest"})
_LESS_FOR_LITTLE = re.compile(r"\b(?:too|very) less\b")
_REACH = 20  # characters on either side, enough to hold a word that the edit runs into


def is_harmful(text: str, finding: Finding) -> bool:
    return _writes_non_word(text, finding) or _loses_lessening(text, finding)


def _writes_non_word(text: str, finding: Finding) -> bool:
    """The parser splits "dont" in two, and a rule that then edits one half would write "doingnt"."""
    if finding.category is Category.SPELLING:  # its fixes are words from longer lists
        return False
    start, rest = max(finding.start - _REACH, 0), max(len(text) - finding.end - _REACH, 0)
    typed, edited = (_words(version[start : len(version) - rest]) for version in (text, apply(text, [finding])))
    joined = edited - typed - _words(finding.fix)
    return not all(word in dictionary_words() or _CONTRACTION.fullmatch(word) for word in joined)


def _loses_lessening(text: str, finding: Finding) -> bool:
    """ "Less easy" is not "easier", nor "the least bad" "the worst"."""
    typed, fixed = _words(finding.span), _words(finding.fix)
    is_idiom = "at" in typed or "more" in typed  # at least, more or less
    is_idiom |= bool(_LESS_FOR_LITTLE.search(text[max(finding.start - _REACH, 0) : finding.end]))
    is_respelt = finding.category is Category.SPELLING  # least for last
    return bool(typed & _LESSENING) and not (fixed & _LESSENING or is_idiom or is_respelt)


def _words(text: str) -> set[str]:
    return set(SPELT_WORD.findall(plain(text).lower()))
