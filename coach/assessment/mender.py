"""Check a text, and have a language model rewrite the sentences that the checker still doubts.

The model is awaited here, outside the checker's thread, so it holds up nobody else's check.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass, replace

from coach.assessment import rewrite_prompt
from coach.assessment.asking import Ask
from coach.assessment.signals import Reading
from coach.assessment.worker import CheckWorker
from coach.checker.checker import CheckRequest
from coach.engines.completions import Completion, complete_locally
from coach.engines.metered import Use
from coach.engines.model_loader import ModelLoader, no_local_model
from coach.engines.prompts import Job

LIMIT_S = 12.0  # for all the rewrites of one message
_SHORTEST_REWRITE_S = 1.0
_MOST_AHEAD = 2  # rewrites before this one at the local model; behind more, it would only run out of time


@dataclass(frozen=True)
class Progress:
    """How far an essay's check has come. Its sentences are first all checked, and then some are rewritten."""

    is_rewriting: bool
    done: int
    total: int


Report = Callable[[Progress], Awaitable[None]]


class Mender:
    def __init__(self, worker: CheckWorker, local: ModelLoader, endpoint_uses: Collection[Use] = ()) -> None:
        """An operator whose endpoint does the chat has chosen not to run the local model, so it rewrites nothing."""
        self._worker = worker
        self._local = no_local_model() if Use.CHAT in endpoint_uses else local
        self._at_model = 0

    async def check(self, request: CheckRequest, ask: Ask, *, queues: bool = True) -> Reading:
        """Check a text and rewrite its doubted sentences. Unless it `queues`, it skips a local model that is busy."""
        reading = await self._worker.check(request)
        return await self.mend(request, reading, ask, LIMIT_S, queues=queues)

    async def check_all(
        self, requests: Sequence[CheckRequest], ask: Ask, limit_s: float, report: Report | None = None
    ) -> list[Reading]:
        """Check an essay's sentences, then rewrite the doubted ones within `limit_s`, the most doubted first."""
        deadline, readings = time.monotonic() + limit_s, []
        for request in requests:  # one at a time, so that other learners get turns in between
            readings.append(await self._worker.check(request))
            if report:
                await report(Progress(False, len(readings), len(requests)))
        doubted = [index for index, reading in enumerate(readings) if reading.to_rewrite]
        for done, index in enumerate(sorted(doubted, key=lambda index: -readings[index].most_doubt)):
            if report:
                await report(Progress(True, done, len(doubted)))
            left_s = min(deadline - time.monotonic(), LIMIT_S)
            readings[index] = await self.mend(requests[index], readings[index], ask, left_s)
        return readings

    async def mend(
        self, request: CheckRequest, reading: Reading, ask: Ask, limit_s: float, *, queues: bool = True
    ) -> Reading:
        """Rewrite what `reading`, the check of `request`, still doubts. What is not done in time stays incomplete."""
        deadline = time.monotonic() + limit_s
        while reading.to_rewrite:
            found = {}
            for sentence in reading.to_rewrite:
                if (rewrite := await self._rewrite(sentence, ask, deadline, queues)) is None:
                    break
                found[sentence] = rewrite
            if not found:
                break
            request = replace(request, rewrites={**request.rewrites, **found})
            reading = await self._worker.check(request)
        return reading

    async def warm_up(self) -> None:
        """Have the local model read the fixed part of the prompt while it is idle."""
        if model := await self._local.get():
            model.read_ahead(Job.REWRITE, "", rewrite_prompt.for_local_model(""))

    async def _rewrite(self, sentence: str, ask: Ask, deadline: float, queues: bool) -> str | None:
        if deadline - time.monotonic() < _SHORTEST_REWRITE_S:
            return None
        try:
            async with asyncio.timeout(deadline - time.monotonic()):
                answer = await ask(rewrite_prompt.for_endpoint(sentence).messages(), rewrite_prompt.read)
        except TimeoutError:
            return None
        if answer is not None or self._at_model > (_MOST_AHEAD if queues else 0):
            return answer
        self._at_model += 1
        try:
            return await self._rewrite_locally(sentence, deadline - time.monotonic())
        finally:
            self._at_model -= 1

    async def _rewrite_locally(self, sentence: str, limit_s: float) -> str | None:
        prompt = rewrite_prompt.for_local_model(sentence)
        completion = Completion(Job.REWRITE, prompt, rewrite_prompt.sampling(sentence), limit_s)
        answer = await complete_locally(self._local, completion)
        return None if answer is None else answer.removeprefix(prompt.answer_start).strip()
