"""The endpoint as a turn may use it: within its patience, the daily caps and the breaker."""

import asyncio
import logging
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

from coach.engines.endpoint import Endpoint, EndpointError, Messages
from coach.turn import Turn
from store import endpoint_calls, operations

T = TypeVar("T")
log = logging.getLogger(__name__)

FAILURES_TO_TRIP = 5
_REST = timedelta(minutes=1)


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
        self._failures = 0
        self._resting_until: datetime | None = None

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
        if self._endpoint is None or not self._is_open(turn, use) or not await self._take_from_caps(turn):
            return None
        self._on_call()
        started = time.monotonic()
        try:
            async with asyncio.timeout(turn.endpoint_patience_s):
                value = read(await self._endpoint.complete(messages, schema))
        except (EndpointError, TimeoutError, ValueError) as error:
            log.warning("模型接口没有给出可用的回答（%s），改用本地功能", _safe_to_log(error))
            self._failures += 1
            if self._failures >= FAILURES_TO_TRIP:
                self._resting_until = turn.now + timedelta(seconds=time.monotonic() - started) + _REST
            async with turn.database.write(synced=False) as tx:
                await operations.add_failure(tx, self._day(turn), _safe_to_log(error))
            return None
        finally:
            turn.endpoint_patience_s -= time.monotonic() - started
        self._failures = 0
        return value

    async def usage(self, turn: Turn) -> EndpointUsage | None:
        if self._endpoint is None:
            return None
        async with turn.read() as tx:
            calls = await operations.endpoint_call_count(tx, self._day(turn))
            failures = await operations.failures(tx, self._day(turn))
        return EndpointUsage(calls, self._caps.total, failures, self._is_resting(turn))

    async def close(self) -> None:
        if self._endpoint:
            await self._endpoint.close()

    def _is_open(self, turn: Turn, use: Use) -> bool:
        return use in self.uses and turn.endpoint_patience_s > 0 and not self._is_resting(turn)

    def _is_resting(self, turn: Turn) -> bool:
        return self._resting_until is not None and turn.now < self._resting_until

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


def _safe_to_log(error: Exception) -> str:
    return str(error) if isinstance(error, EndpointError) else type(error).__name__
