"""Who writes the reply: the endpoint, else the local model, else nobody."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Protocol

from coach.conversation.endpoint_reply import endpoint_reply
from coach.conversation.local_reply import Show
from coach.conversation.stock_lines import crisis_answer
from coach.engines.endpoint import EndpointError, ModerationError
from coach.engines.metered import MeteredEndpoint, Use
from coach.engines.model_loader import ModelLoader
from coach.engines.prompts import LocalModelError, TextModel
from coach.lexicon.word_levels import WordLevels
from coach.turn import Turn
from domain.conversation import ReplyRequest
from domain.levels import STARTING_BAND

log = logging.getLogger(__name__)

LONGEST_WAIT_S = 300.0  # for the local model, its queue included but not its download


class Replier(Protocol):
    def prepare(self, request: ReplyRequest) -> None: ...

    async def reply(self, request: ReplyRequest, show: Show) -> str: ...


async def show_nothing(_text: str) -> None:
    """For a chat that has no drafts."""


class Repliers:
    def __init__(
        self,
        endpoint: MeteredEndpoint,
        levels: WordLevels,
        local: ModelLoader,
        make_replier: Callable[[TextModel], Replier],
        lull: Callable[[], Awaitable[None]],
    ) -> None:
        """The local model begins a reply after a `lull` in the checks, which are quick and would be slowed."""
        self._endpoint = endpoint
        self._levels = levels
        self._local = local
        self._make_replier = make_replier
        self._replier: Replier | None = None
        self._lull = lull

    @property
    def is_downloading(self) -> bool:
        return self._local.is_downloading

    async def reply(self, turn: Turn, request: ReplyRequest, show: Show = show_nothing) -> str | None:
        return await self._from_endpoint(turn, request) or await self._from_local_model(request, show)

    async def prepare(self, request: ReplyRequest) -> None:
        """Spares the next reply in this chat the wait for reading what comes before it."""
        if Use.CHAT not in self._endpoint.uses and (replier := self._replier_on(await self._local.get())):
            replier.prepare(request)

    async def warm_up(self) -> None:
        """Fetch and load the local model if it does the chat, and have it read the start that all chats share."""
        if Use.CHAT not in self._endpoint.uses and (replier := self._replier_on(await self._local.wait())):
            replier.prepare(ReplyRequest("", STARTING_BAND))

    async def _from_endpoint(self, turn: Turn, request: ReplyRequest) -> str | None:
        async def complete(messages: list[dict[str, str]]) -> str:
            return await self._endpoint.ask_or_raise(turn, Use.CHAT, messages, str)

        try:
            return await endpoint_reply(complete, self._levels, request) if Use.CHAT in self._endpoint.uses else None
        except ModerationError:
            if request.simplify or not (request.history or request.facts):
                return None
            # What was refused may be something said earlier, which would come with every message from now on.
            return await self._from_endpoint(turn, replace(request, history=(), facts=()))
        except EndpointError:
            return None

    async def _from_local_model(self, request: ReplyRequest, show: Show) -> str | None:
        if answer := crisis_answer(request.message):
            return answer
        if (replier := self._replier_on(await self._local.wait())) is None:
            return None
        try:
            async with asyncio.timeout(LONGEST_WAIT_S):
                await self._lull()
                return await replier.reply(request, show)
        except TimeoutError:
            log.warning("本地模型 %d 秒内写不出回复", LONGEST_WAIT_S)
        except LocalModelError as error:
            log.warning("本地模型出错（%s）", error)
        return None

    def _replier_on(self, model: TextModel | None) -> Replier | None:
        if model and self._replier is None:
            self._replier = self._make_replier(model)
        return self._replier if model else None
