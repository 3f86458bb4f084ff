"""Ask the model endpoint during a check: within a learner's allowance, or unmetered when checking a file."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Protocol, TypeVar

from coach.engines.breaker import FAILURES_TO_TRIP
from coach.engines.endpoint import Endpoint, EndpointError, Messages, ModerationError
from coach.engines.metered import MeteredEndpoint, Use
from coach.turn import Turn

T = TypeVar("T")
log = logging.getLogger(__name__)


class Ask(Protocol):
    async def __call__(
        self, messages: Messages, read: Callable[[str], T], schema: Mapping[str, Any] | None = None
    ) -> T | None:
        """What `read` makes of the answer, or None. `read` raises ValueError for an answer that it cannot use."""


def in_turn(endpoint: MeteredEndpoint, turn: Turn) -> Ask:
    return partial(endpoint.ask, turn, Use.CHECK)


class Unmetered:
    """Asks the endpoint with no learner's allowance, and stops asking after five failures in a row."""

    def __init__(self, endpoint: Endpoint | None) -> None:
        self._endpoint = endpoint
        self._failures = 0

    async def __call__(
        self, messages: Messages, read: Callable[[str], T], schema: Mapping[str, Any] | None = None
    ) -> T | None:
        if self._endpoint is None or self._failures >= FAILURES_TO_TRIP:
            return None
        try:
            async with asyncio.timeout(self._endpoint.config.check_limit_s):
                value = read(await self._endpoint.complete(messages, schema))
        except (EndpointError, TimeoutError, ValueError) as error:
            log.warning("模型接口没有给出可用的回答，这一行只用了本地检查")
            self._failures += not isinstance(error, ModerationError)
            return None
        self._failures = 0
        return value
