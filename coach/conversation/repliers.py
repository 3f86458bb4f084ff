"""Who writes the reply: the endpoint, else the local model, else nobody."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol

from coach.conversation.endpoint_reply import endpoint_reply
from coach.conversation.reply import Reply
from coach.engines.endpoint import EndpointError
from coach.engines.metered import MeteredEndpoint, Use
from coach.lexicon.word_levels import WordLevels
from coach.turn import Turn
from domain.conversation import ReplyRequest

log = logging.getLogger(__name__)

LONGEST_WAIT_S = 20.0
_LONGEST_QUEUE = 8


class BlockingReplier(Protocol):
    def reply(self, request: ReplyRequest) -> Reply: ...


class Repliers:
    def __init__(
        self,
        endpoint: MeteredEndpoint,
        levels: WordLevels,
        local: Callable[[], BlockingReplier | None],
        lull: Callable[[], Awaitable[None]],
    ) -> None:
        """`local` loads the model when first called, and gives None if it is not on disk. It waits for a `lull`."""
        self._endpoint = endpoint
        self._levels = levels
        self._local = local
        self._lull = lull
        self._thread = ThreadPoolExecutor(1, "chat")
        self._queue: list[asyncio.Timeout] = []
        self._usual_s = 0.0  # for one reply

    async def reply(self, turn: Turn, request: ReplyRequest) -> Reply | None:
        return await self._from_endpoint(turn, request) or await self._from_local_model(request)

    async def _from_endpoint(self, turn: Turn, request: ReplyRequest) -> Reply | None:
        async def complete(messages: list[dict[str, str]]) -> str:
            answer = await self._endpoint.ask(turn, Use.CHAT, messages, str)
            if answer is None:
                raise EndpointError
            return answer

        try:
            return await endpoint_reply(complete, self._levels, request) if Use.CHAT in self._endpoint.uses else None
        except EndpointError:
            return None

    async def _from_local_model(self, request: ReplyRequest) -> Reply | None:
        # One that could not be ready in time is turned down now, rather than after a wait that also slows the rest.
        ahead = len(self._queue)
        if ahead >= _LONGEST_QUEUE or (ahead and (ahead + 1) * self._usual_s > LONGEST_WAIT_S):
            return None
        self._queue.append(limit := asyncio.timeout(LONGEST_WAIT_S))
        try:
            async with limit:
                await self._lull()
                return await asyncio.get_running_loop().run_in_executor(self._thread, self._generate, request)
        except TimeoutError:
            log.warning("本地模型 %d 秒内写不出回复", LONGEST_WAIT_S)
        except Exception:
            log.exception("本地模型出错")
        finally:
            self._queue.remove(limit)
            self._turn_down_the_hopeless()
        return None

    def _turn_down_the_hopeless(self) -> None:
        """They were let in before the model's pace was known, or before it fell. The first is being written."""
        now, ahead = asyncio.get_running_loop().time(), 0
        for limit in (limit for limit in self._queue if not limit.expired()):
            if ahead and now + (ahead + 1) * self._usual_s > (limit.when() or now):
                limit.reschedule(now)
            else:
                ahead += 1

    def _generate(self, request: ReplyRequest) -> Reply | None:
        replier = self._local()
        if replier is None:
            return None
        began = time.monotonic()
        reply = replier.reply(request)
        took_s = time.monotonic() - began
        self._usual_s = 0.75 * (self._usual_s or took_s) + 0.25 * took_s
        return reply
