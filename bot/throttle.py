"""Telegram's limits on sending. The library's own limiter makes every chat wait out the 429 of one."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from typing import Any

from aiolimiter import AsyncLimiter
from cachetools import TTLCache
from telegram.error import RetryAfter
from telegram.ext import BaseRateLimiter

from bot.inbox.locks import UpdateLocks, current_locks

log = logging.getLogger(__name__)

# 30 a second when each takes 0.4 s. The rest wait here, for httpx's pool slows down as its own queue grows.
SENDS_IN_FLIGHT = 12
_MOST_TRIES = 5
_REMEMBERED_GROUPS = 10_000
_CHATS_THAT_MEAN_ALL = 3  # when so many private chats are told to wait at once, the limit is the whole bot's
_KEPT_FOR_REAL_SENDS = 1 / 4


class Throttle(BaseRateLimiter[None]):
    """Makes each send wait until Telegram's limits allow it. A limit of zero is none."""

    def __init__(self, per_second: int = 30, per_group_minute: int = 20) -> None:
        self._overall = AsyncLimiter(per_second, 1) if per_second else None
        self._in_flight = asyncio.Semaphore(SENDS_IN_FLIGHT)
        self._per_group_minute = per_group_minute
        self._groups: TTLCache[int, AsyncLimiter] = TTLCache(_REMEMBERED_GROUPS, 3600)
        self._paused_until: dict[int | None, float] = {}  # None is every chat

    async def initialize(self) -> None:
        pass

    async def shutdown(self) -> None:
        pass

    async def process_request(
        self,
        callback: Callable[..., Coroutine[Any, Any, Any]],
        args: Any,
        kwargs: dict[str, Any],
        endpoint: str,
        data: dict[str, Any],
        rate_limit_args: None,
    ) -> Any:
        if endpoint.startswith("get"):  # no send, and the door asks these while every update waits behind it
            return await callback(*args, **kwargs)
        chat = data.get("chat_id")
        is_typing = endpoint in ("sendChatAction", "sendMessageDraft")
        if is_typing and not self._has_spare_capacity(chat):
            return True
        locks = None if is_typing else current_locks.get()
        for tries_left in reversed(range(1 if is_typing else _MOST_TRIES)):
            if isinstance(chat, int):
                await self._wait_for_turn(chat, locks, is_typing=is_typing)
            try:
                async with self._in_flight:
                    if locks and isinstance(chat, int):
                        locks.note_send()
                    return await callback(*args, **kwargs)
            except RetryAfter as refusal:
                seconds = seconds_to_wait(refusal)
                log.warning("Telegram 要求放慢，等 %.0f 秒再发", seconds)
                if isinstance(chat, int):
                    self._pause(chat, seconds)
                if not tries_left:
                    raise
                if not isinstance(chat, int):
                    await asyncio.sleep(seconds)
        raise AssertionError("the last try returns or raises")

    def _has_spare_capacity(self, chat: int | None) -> bool:
        """Typing indicators and drafts count against the limits, so they are dropped if a real send might wait."""
        locks = current_locks.get()
        if self._pause_left_s(chat) > 0 or (locks and locks.is_crowded):
            return False
        return self._overall is None or self._overall.has_capacity(_KEPT_FOR_REAL_SENDS * self._overall.max_rate)

    async def _wait_for_turn(self, chat: int, locks: UpdateLocks | None, *, is_typing: bool) -> None:
        if locks:
            locks.free_slot()
        if chat < 0 and self._per_group_minute and not is_typing:
            self._groups[chat] = self._groups.get(chat) or AsyncLimiter(self._per_group_minute, 60)
            await self._groups[chat].acquire()
        while (left_s := self._pause_left_s(chat)) > 0:  # noqa: ASYNC110  (a pause can be made longer)
            await asyncio.sleep(left_s)
        if self._overall:
            await self._overall.acquire()
        if locks:
            await locks.take_sending()

    def _pause_left_s(self, chat: int | None) -> float:
        return max(self._paused_until.get(chat, 0), self._paused_until.get(None, 0)) - time.monotonic()

    def _pause(self, chat: int, seconds: float) -> None:
        now = time.monotonic()
        paused = self._paused_until = {key: until for key, until in self._paused_until.items() if until > now}
        paused[chat] = max(paused.get(chat, 0), now + seconds)
        private = sorted(until for key, until in paused.items() if key and key > 0)
        if len(private) >= _CHATS_THAT_MEAN_ALL:
            paused[None] = private[-_CHATS_THAT_MEAN_ALL]


def seconds_to_wait(refusal: RetryAfter) -> float:
    # The public attribute warns that its type will change.
    return refusal._retry_after.total_seconds() + 0.1
