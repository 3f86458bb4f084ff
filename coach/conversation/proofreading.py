"""A learner copies the coach's English, so the local model's slips are mended before they are sent."""

from collections.abc import Callable

from coach.checker.checker import Checker, CheckRequest
from domain.findings import Category, Strictness

Proofread = Callable[[str], str]


def proofreader(checker: Checker) -> Proofread:
    """`checker` must serve no other thread. Spelling is left alone: an odd word is a name that the learner gave."""

    def proofread(text: str) -> str:
        (verdict,) = checker.check_all([CheckRequest(text, Strictness.NATURAL, ignored=(Category.SPELLING,))])
        return verdict.correction or text

    return proofread
