"""Judges a doubtful word in its sentence: the language model reads it as typed, as a name, and as each fix."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from coach.checker.spelling.fixes import Fix

_WORDS_BEFORE, _WORDS_AFTER, _CONTEXT_CHARACTERS = 4, 3, 40
_NATS_A_POWER_OF_TEN = 2.3


class LanguageModel(Protocol):
    def log_probabilities(self, texts: Sequence[str]) -> Mapping[str, float]: ...


@dataclass(frozen=True)
class Doubt:
    before: str
    word: str
    after: str
    fixes: Sequence[Fix]
    least_evidence: float

    def reading(self, word: str) -> str:
        word = word[0].upper() + word[1:] if self.word[0].isupper() else word
        text = re.sub(r"\bi\b", "I", f"{self.before}{word}{self.after}")
        return text[:1].upper() + text[1:]


def doubt_about(match: re.Match[str], fixes: Sequence[Fix], least_evidence: float) -> Doubt:
    text, (start, end) = match.string, match.span()
    before = text[max(start - _CONTEXT_CHARACTERS, 0) : start].rpartition("\n")[2].split(" ")[-_WORDS_BEFORE - 1 :]
    after = text[end : end + _CONTEXT_CHARACTERS].partition("\n")[0].split(" ")[: _WORDS_AFTER + 1]
    return Doubt(" ".join(before).lstrip(), match[0], " ".join(after).rstrip(), fixes, least_evidence)


def settle(doubts: Sequence[Doubt], model: LanguageModel) -> list[str | None]:
    """The best fix for each doubtful word, or None where the word may be meant."""
    likelihood = model.log_probabilities(
        [doubt.reading(word) for doubt in doubts for word in (*_as_meant(doubt), *(fix.text for fix in doubt.fixes))]
    )
    return [_best_fix(doubt, likelihood) for doubt in doubts]


def _as_meant(doubt: Doubt) -> tuple[str, ...]:
    if doubt.least_evidence == -math.inf:
        return ()
    return doubt.word, doubt.word.capitalize()  # names are often typed in lower case


def _best_fix(doubt: Doubt, likelihood: Mapping[str, float]) -> str | None:
    as_meant = max((likelihood[doubt.reading(word)] for word in _as_meant(doubt)), default=0)
    scores = {fix.text: likelihood[doubt.reading(fix.text)] - _NATS_A_POWER_OF_TEN * fix.cost for fix in doubt.fixes}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] - as_meant > doubt.least_evidence else None
