"""Defines `Detector`, which spots a right use of a pattern, and the decorator that makes one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from spacy.tokens import Token

Test = Callable[[Token], object]


@dataclass(frozen=True)
class Detector:
    patterns: frozenset[str]
    at: frozenset[str]  # the words, tags and dependency labels at which `is_used` is worth asking
    is_used: Test
    uses: Sequence[str]  # the tests run both
    lacks: Sequence[str]  # near misses, in which the learner had no chance to make the mistake


def detects(patterns: str, *, at: str, uses: Sequence[str], lacks: Sequence[str]) -> Callable[[Test], Detector]:
    """Makes a test a `Detector`. `at` lists words in lower case, tags in capitals and dependency labels after ":"."""
    return lambda is_used: Detector(frozenset(patterns.split()), frozenset(at.split()), is_used, uses, lacks)
