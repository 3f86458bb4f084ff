"""A learner copies the coach's English, so the local model's slips are mended before they are sent."""

from collections.abc import Awaitable, Callable

from coach.assessment.worker import CheckWorker
from coach.checker.checker import CheckRequest
from domain.findings import Category, Strictness

Proofread = Callable[[str], Awaitable[str]]


def proofreader(worker: CheckWorker) -> Proofread:
    """Spelling is left alone: an odd word is a name that the learner gave."""

    async def proofread(text: str) -> str:
        reading = await worker.check(CheckRequest(text, Strictness.NATURAL, ignored=(Category.SPELLING,)))
        return reading.verdict.correction or text

    return proofread
