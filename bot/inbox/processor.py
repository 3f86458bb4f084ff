"""Handling updates in order, again after a failure, and not for ever."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import nullcontext, suppress
from typing import Any, cast
from weakref import WeakValueDictionary

from telegram import Update
from telegram.error import BadRequest, Forbidden, NetworkError, RetryAfter, TelegramError
from telegram.ext import BaseUpdateProcessor

from bot.inbox.addressing import Lane, is_private, key_of, lane_of
from coach.services import Coach
from handlers import notices
from handlers.context import Delivery, current_delivery
from store import inbox
from store.database import Database

log = logging.getLogger(__name__)

MOST_ATTEMPTS = 3
_UNLIMITED = 1 << 30  # the library takes its slot before we order anything, so one chat could fill a small number
_QUIET_WARM_UP_S = 10.0  # loading from disk needs no notice; a download does
_LONGEST_BACKOFF_S = 60.0


class InboxProcessor(BaseUpdateProcessor):
    def __init__(self, database: Database, coach: asyncio.Future[Coach], retry_pause_s: float = 0.5) -> None:
        super().__init__(_UNLIMITED)
        self._database = database
        self._coach = coach
        self._retry_pause_s = retry_pause_s
        self._lanes: WeakValueDictionary[Lane, asyncio.Lock] = WeakValueDictionary()
        self._running: set[asyncio.Task[Any]] = set()
        self._told_to_wait: set[int] = set()
        self._one_suspect = asyncio.Lock()
        self.suspects: set[str] = set()  # in hand when an earlier run died; retried alone, to find which did it
        self.is_downloading = False
        self.dispatch: Callable[[Update], Awaitable[None]]

    async def initialize(self) -> None:
        pass

    async def shutdown(self) -> None:
        pass

    async def do_process_update(self, update: object, coroutine: Awaitable[Any]) -> None:
        cast(Coroutine[Any, Any, Any], coroutine).close()  # it can run once only, and we may need three
        task = asyncio.current_task()
        if task is None or not isinstance(update, Update):
            return
        self._running.add(task)
        try:
            await self._in_order(update)
        finally:
            self._running.discard(task)

    async def wind_down(self, grace_s: float) -> None:
        """Give what is in hand a moment to finish. The rest stays in the inbox for the next run."""
        if self._running and self._coach.done():
            await asyncio.wait(self._running, timeout=grace_s)
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    async def _in_order(self, update: Update) -> None:
        lane = self._lanes.setdefault(lane_of(update), asyncio.Lock())
        await lane.acquire()
        holds_lane = True

        def step_aside() -> None:
            nonlocal holds_lane
            if holds_lane:
                holds_lane = False
                lane.release()

        try:
            coach = await self._warmed_up(update)
            async with self._one_suspect if key_of(update) in self.suspects else nullcontext():
                await self._until_settled(update, coach, step_aside)
            async with self._database.write() as tx:
                await inbox.close(tx, key_of(update))
        finally:
            step_aside()

    async def _warmed_up(self, update: Update) -> Coach:
        if not self._coach.done():
            await asyncio.wait([self._coach], timeout=0 if self.is_downloading else _QUIET_WARM_UP_S)
        sender = lane_of(update)[1]
        if not self._coach.done() and sender not in self._told_to_wait:
            self._told_to_wait.add(sender)
            await _tell(update, notices.WARMING_UP)
        await asyncio.wait([self._coach])
        if self._coach.cancelled() or self._coach.exception():
            raise asyncio.CancelledError  # the process is ending, and says why
        return self._coach.result()

    async def _until_settled(self, update: Update, coach: Coach, step_aside: Callable[[], None]) -> None:
        key, backoff_s = key_of(update), self._retry_pause_s
        # Counted before the work, so that an update which kills the process is counted too.
        while await self._count_attempt(key, 1) <= MOST_ATTEMPTS:
            delivery = Delivery(coach, coach.turn(lane_of(update)[1], key), step_aside)
            try:
                error = await self._attempt(update, delivery)
            except asyncio.CancelledError:
                await self._count_attempt(key, -1)
                raise
            if error is None or isinstance(error, Forbidden):  # blocked: there is nobody to answer
                return
            if _is_outage(error):
                log.warning("连不上 Telegram（%s），稍后重发", type(error).__name__)
                await self._count_attempt(key, -1)
                backoff_s = min(2 * backoff_s, _LONGEST_BACKOFF_S)
            else:
                log.error("处理消息 %s 时出错", key, exc_info=error)
            await asyncio.sleep(backoff_s)
        log.error("消息 %s 三次都没处理成功，已跳过", key)
        await _tell(update, notices.SET_ASIDE)

    async def _attempt(self, update: Update, delivery: Delivery) -> BaseException | None:
        current_delivery.set(delivery)
        try:
            if is_private(update) and not update.my_chat_member:
                await delivery.coach.reception.welcome(delivery.turn)
            await self.dispatch(update)
        except Exception as error:
            return error
        return delivery.error

    async def _count_attempt(self, key: str, step: int) -> int:
        async with self._database.write() as tx:
            return await inbox.count_attempt(tx, key, step)


def _is_outage(error: BaseException) -> bool:
    """No fault of the update's. The library's BadRequest is a NetworkError too."""
    return isinstance(error, NetworkError | RetryAfter) and not isinstance(error, BadRequest)


async def _tell(update: Update, notice: str) -> None:
    if is_private(update):
        with suppress(TelegramError):
            await update.get_bot().send_message(lane_of(update)[0], notice)
