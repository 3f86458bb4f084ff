"""Defines `Rule`, which finds one kind of mistake in a parse, and the decorator that makes one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from spacy.tokens import Doc

from coach.english.edits import Edit
from domain.findings import Severity


@dataclass(frozen=True)
class Rule:
    pattern: str
    severity: Severity
    confidence: float  # decides between findings that overlap
    find: Callable[[Doc], Iterable[Edit]]
    wrong: Mapping[str, str]  # faulty sentence → its correction; the tests run both
    right: Sequence[str]  # near misses that must pass


def rule(
    pattern: str,
    severity: Severity = Severity.CLEAR,
    *,
    confidence: float = 0.9,
    wrong: Mapping[str, str],
    right: Sequence[str],
) -> Callable[[Callable[[Doc], Iterable[Edit]]], Rule]:
    return lambda find: Rule(pattern, severity, confidence, find, wrong, right)
