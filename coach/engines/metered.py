"""The endpoint as a turn may use it: within its time limits, the daily caps and the breaker."""

import asyncio
import logging
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

from coach.engines.breaker import Breaker
from coach.engines.endpoint import Endpoint, EndpointError, Messages, ModerationError
from coach.turn import Turn
from store import endpoint_calls, operations

T = TypeVar("T")
log = logging.getLogger(__name__)


class Use(StrEnum):
    CHAT = "chat"
    CHECK = "check"
    CARDS = "cards"


@dataclass(frozen=True)
class DailyCaps:
    """Zero means no cap."""

    per_learner: int
    total: int
    zone: ZoneInfo


@dataclass(frozen=True)
class EndpointUsage:
    """Today's."""

    calls: int
    cap: int
    failures: dict[str, int]
    is_resting: bool


class MeteredEndpoint:
    def __init__(
        self,
        endpoint: Endpoint | None,
        uses: frozenset[Use],
        caps: DailyCaps,
        on_call: Callable[[], None] = lambda: None,
    ) -> None:
        self._on_call = on_call
        self._endpoint = endpoint
        self.uses = uses if endpoint else frozenset()
        self._caps = caps
        self._breaker = Breaker()

    async def ask(
        self,
        turn: Turn,
        use: Use,
        messages: Messages,
        read: Callable[[str], T],
        schema: Mapping[str, Any] | None = None,
    ) -> T | None:
        """What `read` makes of the answer, or None, on which the caller goes on with the bot's own parts.

        `read` raises ValueError for an answer that it cannot use.
        """
        try:
            return await self.ask_or_raise(turn, use, messages, read, schema)
        except EndpointError:
            return None

    async def ask_or_raise(
        self,
        turn: Turn,
        use: Use,
        messages: Messages,
        read: Callable[[str], T],
        schema: Mapping[str, Any] | None = None,
    ) -> T:
        """As `ask`, for a caller that cares why there is no answer. Raises EndpointError."""
        if self._endpoint is None or not self._is_open(turn, use) or not await self._take_from_caps(turn):
            raise EndpointError("skipped")
        self._on_call()
        started = time.monotonic()
        try:
            async with asyncio.timeout(self._time_left_s(turn, use)):
                value = read(await self._endpoint.complete(messages, schema))
        except (EndpointError, TimeoutError, ValueError) as error:
            failure = error if isinstance(error, EndpointError) else EndpointError(type(error).__name__)
            await self._record(turn, failure, time.monotonic() - started)
            raise failure from None
        finally:
            turn.endpoint_waits_s[use] += time.monotonic() - started
        self._breaker.succeeded()
        return value

    async def usage(self, turn: Turn) -> EndpointUsage | None:
        if self._endpoint is None:
            return None
        async with turn.read() as tx:
            calls = await operations.endpoint_call_count(tx, self._day(turn))
            failures = await operations.failures(tx, self._day(turn))
        return EndpointUsage(calls, self._caps.total, failures, self._breaker.is_resting(turn.now))

    async def close(self) -> None:
        if self._endpoint:
            await self._endpoint.close()

    def _is_open(self, turn: Turn, use: Use) -> bool:
        return use in self.uses and self._time_left_s(turn, use) > 0 and self._breaker.allows(turn.learner_id, turn.now)

    def _time_left_s(self, turn: Turn, use: Use) -> float:
        """Each use has a limit of its own for the turn, so a slow check takes nothing from the reply."""
        if self._endpoint is None:
            return 0
        config = self._endpoint.config
        return (config.check_limit_s if use is Use.CHECK else config.reply_limit_s) - turn.endpoint_waits_s[use]

    async def _record(self, turn: Turn, failure: EndpointError, took_s: float) -> None:
        log.warning("模型接口没有给出可用的回答（%s），改用本地功能", failure)
        if not isinstance(failure, ModerationError):
            waited_s = sum(turn.endpoint_waits_s.values()) + took_s
            self._breaker.failed(turn.learner_id, turn.now + timedelta(seconds=waited_s))
        async with turn.database.write(synced=False) as tx:
            await operations.add_failure(tx, self._day(turn), str(failure))

    def _day(self, turn: Turn) -> date:
        return turn.now.astimezone(self._caps.zone).date()

    async def _take_from_caps(self, turn: Turn) -> bool:
        day = self._day(turn)
        async with turn.database.write(synced=False) as tx:
            own, total = await endpoint_calls.counts(tx, day, turn.learner_id)
            if 0 < self._caps.per_learner <= own or 0 < self._caps.total <= total:
                return False
            await endpoint_calls.add_one(tx, day, turn.learner_id)
        return True
