"""The checker off the event loop, in batches capped by characters."""

import asyncio
from collections import deque
from concurrent.futures import ThreadPoolExecutor

from coach.correction.checker import Checker, CheckRequest
from coach.correction.passage import parse
from coach.correction.signals import Reading, assess
from coach.lexicon.word_levels import WordLevels

BATCH_CHARACTERS = 4000
_LONGEST_PRECEDENCE_S = 1.5  # under a steady stream of checks, replies must still be written


class CheckWorker:
    """It has a thread of its own, so a check never queues behind a reply."""

    def __init__(self, checker: Checker, levels: WordLevels) -> None:
        self._checker = checker
        self._levels = levels
        self._thread = ThreadPoolExecutor(1, "checker")
        self._waiting: deque[tuple[CheckRequest, asyncio.Future[Reading]]] = deque()
        self._draining: asyncio.Task[None] | None = None

    async def check(self, request: CheckRequest) -> Reading:
        result: asyncio.Future[Reading] = asyncio.get_running_loop().create_future()
        self._waiting.append((request, result))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return await result

    async def lull(self) -> None:
        """Returns once the checks in hand are done, for work that would slow them."""
        if self._draining is not None:
            await asyncio.wait([self._draining], timeout=_LONGEST_PRECEDENCE_S)

    async def parts_of_speech(self, sentences: list[str]) -> list[dict[int, str]]:
        """Of each sentence's words, by where they start. The parser belongs to this thread."""

        def tag() -> list[dict[int, str]]:
            return [{token.idx: token.pos_ for token in passage.doc} for passage in parse(self._checker.nlp, sentences)]

        return await asyncio.get_running_loop().run_in_executor(self._thread, tag)

    def assess_all(self, requests: list[CheckRequest]) -> list[Reading]:
        parsed = self._checker.parse([request.text for request in requests])
        return assess(self._checker.nlp, self._levels, self._checker.check_all(requests, parsed), parsed)

    async def _drain(self) -> None:
        while self._waiting:
            batch = [self._waiting.popleft()]
            room = BATCH_CHARACTERS - len(batch[0][0].text)
            while self._waiting and (room := room - len(self._waiting[0][0].text)) >= 0:
                batch.append(self._waiting.popleft())
            await self._run(batch)

    async def _run(self, batch: list[tuple[CheckRequest, asyncio.Future[Reading]]]) -> None:
        requests = [request for request, _ in batch]
        try:
            assessments = await asyncio.get_running_loop().run_in_executor(self._thread, self.assess_all, requests)
        except Exception as error:
            if len(batch) > 1:  # one bad message must not fail its neighbours
                for item in batch:
                    await self._run([item])
            elif not batch[0][1].done():
                batch[0][1].set_exception(error)
            return
        for (_, result), assessment in zip(batch, assessments, strict=True):
            if not result.done():
                result.set_result(assessment)
