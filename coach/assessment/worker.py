"""Run the checker off the event loop, in batches capped by their number of characters."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import accumulate, islice, takewhile

from coach.assessment.assessor import Assessor
from coach.assessment.signals import Reading
from coach.checker.checker import CheckRequest

BATCH_CHARACTERS = 4000
# A third of the updates that run at once. If all were checked together, the event loop would have nothing to do while
# the models ran, and the models nothing while it answered.
_BATCH_MESSAGES = 40
_LONGEST_LULL_WAIT_S = 1.5  # under a steady stream of checks, other work must still be done


@dataclass(eq=False)
class _Job:
    request: CheckRequest


class CheckWorker:
    """Runs the checker on a thread of its own, so that a check never queues behind a reply."""

    def __init__(self, assessor: Assessor) -> None:
        self.sees_doubt = assessor.sees_doubt
        self._assessor = assessor
        self._thread = ThreadPoolExecutor(1, "checker")
        self._waiting: dict[_Job, asyncio.Future[Reading]] = {}
        self._draining: asyncio.Task[None] | None = None

    async def check(self, request: CheckRequest) -> Reading:
        result: asyncio.Future[Reading] = asyncio.get_running_loop().create_future()
        self._waiting[_Job(request)] = result
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return await result

    async def lull(self) -> None:
        """Wait, for a limited time, until the pending checks are done. Call it before work that would slow them."""
        if self._draining is not None:
            await asyncio.wait([self._draining], timeout=_LONGEST_LULL_WAIT_S)

    async def parts_of_speech(self, sentences: list[str]) -> list[dict[int, str]]:
        """Tag each sentence's words, keyed by where they start, on the checker's thread, which owns the parser."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._assessor.parts_of_speech, sentences)

    async def _drain(self) -> None:
        while self._waiting:
            sizes = accumulate(len(job.request.text) for job in self._waiting)
            fitting = sum(1 for _ in takewhile(lambda size: size <= BATCH_CHARACTERS, sizes))
            await self._run(list(islice(self._waiting, min(max(fitting, 1), _BATCH_MESSAGES))))

    async def _run(self, jobs: list[_Job]) -> None:
        requests = [job.request for job in jobs]
        try:
            readings = await asyncio.get_running_loop().run_in_executor(
                self._thread, self._assessor.assess_all, requests
            )
        except Exception as error:
            if len(jobs) > 1:  # one bad message must not fail its neighbours
                for job in jobs:
                    await self._run([job])
            elif not (result := self._waiting.pop(jobs[0])).done():
                result.set_exception(error)
            return
        for job, reading in zip(jobs, readings, strict=True):
            if not (result := self._waiting.pop(job)).done():
                result.set_result(reading)
