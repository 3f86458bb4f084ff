"""Run the checker off the event loop, in batches capped by their number of characters."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import accumulate, compress, islice, takewhile

from coach.assessment.signals import Reading, assess
from coach.checker.checker import Checker, CheckRequest
from coach.english.passage import Passage, parse
from coach.lexicon.word_levels import WordLevels

BATCH_CHARACTERS = 4000
# A third of the updates that run at once. If all were checked together, the event loop would have nothing to do while
# the models ran, and the models nothing while it answered.
_BATCH_MESSAGES = 40
_MOST_SORTED = 32  # in a larger crowd, sorting would slow everyone
_LONGEST_PRECEDENCE_S = 1.5  # under a steady stream of urgent work, the rest must still be done


@dataclass(eq=False)
class _Job:
    request: CheckRequest
    passage: Passage | None = None
    since: float = field(default_factory=time.monotonic)


class CheckWorker:
    """Runs the checker on a thread of its own, so that a check never queues behind a reply."""

    def __init__(self, checker: Checker, levels: WordLevels) -> None:
        self.sees_doubt = checker.sees_doubt
        self._checker = checker
        self._levels = levels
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
            await asyncio.wait([self._draining], timeout=_LONGEST_PRECEDENCE_S)

    async def parts_of_speech(self, sentences: list[str]) -> list[dict[int, str]]:
        """Tag each sentence's words, keyed by where they start, on the checker's thread, which owns the parser."""

        def tag() -> list[dict[int, str]]:
            return [{token.idx: token.pos_ for token in passage.doc} for passage in parse(self._checker.nlp, sentences)]

        return await asyncio.get_running_loop().run_in_executor(self._thread, tag)

    def assess_all(self, requests: list[CheckRequest]) -> list[Reading]:
        return self._assess([_Job(request) for request in requests])

    def _assess(self, jobs: list[_Job]) -> list[Reading]:
        parsed = [job.passage for job in jobs if job.passage]
        if len(parsed) < len(jobs):
            parsed = self._checker.parse([job.request.text for job in jobs], [job.request.before for job in jobs])
        checks = self._checker.examine([job.request for job in jobs], parsed)
        as_typed = self._checker.doubts([job.request.text for job in jobs], [job.request.before for job in jobs])
        return assess(self._checker.nlp, self._levels, checks, parsed, as_typed)

    def _most_urgent(self, jobs: list[_Job]) -> list[_Job]:
        """Likely corrections go first: one is sent at once, while a pass still has its reply to wait for."""
        if not 1 < len(jobs) <= _MOST_SORTED:
            return jobs
        new = [job for job in jobs if job.passage is None]
        parsed = parse(self._checker.nlp, [job.request.text for job in new])
        for job, passage in zip(new, parsed, strict=True):
            job.passage = passage
        suspects = list(compress(new, self._checker.looks_faulty([job.request for job in new], parsed)))
        return suspects if suspects and time.monotonic() - jobs[0].since < _LONGEST_PRECEDENCE_S else jobs

    def _serve(self, jobs: list[_Job]) -> dict[_Job, Reading]:
        urgent = self._most_urgent(jobs)
        return dict(zip(urgent, self._assess(urgent), strict=True))

    async def _drain(self) -> None:
        while self._waiting:
            sizes = accumulate(len(job.request.text) for job in self._waiting)
            fitting = sum(1 for _ in takewhile(lambda size: size <= BATCH_CHARACTERS, sizes))
            await self._run(list(islice(self._waiting, min(max(fitting, 1), _BATCH_MESSAGES))))

    async def _run(self, jobs: list[_Job]) -> None:
        """Those that are not served keep their place."""
        try:
            readings = await asyncio.get_running_loop().run_in_executor(self._thread, self._serve, jobs)
        except Exception as error:
            if len(jobs) > 1:  # one bad message must not fail its neighbours
                for job in jobs:
                    await self._run([job])
            elif not (result := self._waiting.pop(jobs[0])).done():
                result.set_exception(error)
            return
        for job, reading in readings.items():
            if not (result := self._waiting.pop(job)).done():
                result.set_result(reading)
