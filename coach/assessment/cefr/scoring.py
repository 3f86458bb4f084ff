"""Estimate a CEFR level from samples, and say how far to trust the estimate."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from coach.assessment.cefr.evidence import fresh_prose
from coach.assessment.cefr.features import measure
from coach.assessment.cefr.sample import NAME, NON_WORD, Sample
from coach.assessment.cefr.scale import score_of
from domain.levels import Cefr

Confidence = Literal["low", "medium", "high"]

_FEWEST_MESSAGES, _FEWEST_CHAT_WORDS = 8, 40
_FEWEST_ESSAY_WORDS = 5
_PAIRS_FOR_MEDIUM, _PAIRS_FOR_HIGH = 150, 700
# A high level has to be shown at some length: each of these many different words allows one level more.
_WORDS_A_LEVEL = 14
_GROW_WITH_LENGTH = ("breadth", "variety")


@dataclass(frozen=True)
class Estimate:
    score: float  # A1 = 1.0 … C2 = 6.0
    level: Cefr
    confidence: Confidence


def estimate(samples: Sequence[Sample], *, chat: bool = True, has_set_length: bool = False) -> Estimate | None:
    """Estimate the CEFR level from chat messages, or from the sentences of an essay. None if there is too little text.

    Where an exam sets the length, how much was written says nothing of the level.
    """
    counted = fresh_prose(samples)
    words = _real_words(counted)
    if chat and (len(counted) < _FEWEST_MESSAGES or len(words) < _FEWEST_CHAT_WORDS):
        return None
    if len(_real_words(samples)) < _FEWEST_ESSAY_WORDS:
        return None
    left_out = _GROW_WITH_LENGTH if has_set_length else ()
    measures = {name: value for name, value in measure(counted).items() if name not in left_out} if counted else None
    score = score_of(measures, "chat" if chat else "essay") if measures else 1.0
    score = round(min(max(score, 1.0), 1 + len(set(words)) / _WORDS_A_LEVEL, 6.0), 2)
    return Estimate(score, Cefr.of_rank(score), _confidence(words))


def _real_words(samples: Sequence[Sample]) -> list[str]:
    return [word for sample in samples for word in sample.words if word not in (NAME, NON_WORD)]


def _confidence(words: list[str]) -> Confidence:
    """By different pairs of words, which grow with the text and not with its repeats."""
    pairs = len(set(pairwise(words)))
    return "high" if pairs >= _PAIRS_FOR_HIGH else "medium" if pairs >= _PAIRS_FOR_MEDIUM else "low"
