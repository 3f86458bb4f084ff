"""Handling updates in order, again after a failure, and not for ever."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, cast
from weakref import WeakValueDictionary

from telegram import Update
from telegram.error import BadRequest, Forbidden, NetworkError, RetryAfter, TelegramError
from telegram.ext import BaseUpdateProcessor

from bot.inbox.addressing import Sender, is_private, key_of, sender_of
from bot.inbox.locks import SenderLocks, SharedLocks, UpdateLocks, current_locks
from coach.services import Coach
from handlers.kit import notices
from handlers.kit.context import Delivery, current_delivery
from store import inbox, learners
from store.database import Database
from store.outage import StoreAway, persistently

log = logging.getLogger(__name__)

MOST_ATTEMPTS = 3
RETRY_PAUSE_S = 0.5
# On a stop: for what has begun to finish, and then for what has begun to answer.
GRACE_S, GRACE_TO_END_AN_ANSWER_S = 4.0, 2.0
_UNLIMITED = 1 << 30  # the library takes its slot before we order anything, so one chat could fill a small number
_QUIET_WARM_UP_S = 10.0  # loading from disk needs no notice; a download does
_LONGEST_BACKOFF_S = 20.0


class InboxProcessor(BaseUpdateProcessor):
    """Runs each update through the handlers. One that is running or closed is ignored, so it may be queued twice."""

    def __init__(self, database: Database, coach: asyncio.Future[Coach]) -> None:
        super().__init__(_UNLIMITED)
        self._database = database
        self._coach = coach
        self._shared_locks = SharedLocks()
        self._sender_locks: WeakValueDictionary[Sender, SenderLocks] = WeakValueDictionary()
        self._running: dict[str, tuple[asyncio.Task[Any], UpdateLocks]] = {}
        self._told_to_wait: set[int] = set()
        self._is_stopping = False
        self.suspects: dict[str, int] = {}  # running when earlier runs died, and how often
        self.is_downloading = False
        self.dispatch: Callable[[Update], Awaitable[None]]

    async def initialize(self) -> None:
        pass

    async def shutdown(self) -> None:
        pass

    async def do_process_update(self, update: object, coroutine: Awaitable[Any]) -> None:
        cast(Coroutine[Any, Any, Any], coroutine).close()  # it can run once only, and we may need three
        task = asyncio.current_task()
        if task is None or not isinstance(update, Update) or self._is_stopping or key_of(update) in self._running:
            return
        locks = UpdateLocks(self._shared_locks, self._sender_locks.setdefault(sender_of(update), SenderLocks()))
        self._running[key_of(update)] = task, locks
        current_locks.set(locks)
        try:
            await self._in_order(update, locks)
        except Exception:  # outside any attempt, so the fault is not the update's: it stays for the next run
            log.exception("消息 %s 没能处理，重启后会再试", key_of(update))
        finally:
            locks.release_all()
            del self._running[key_of(update)]

    async def wind_down(self) -> None:
        """Stop handling updates. What does not finish in time stays in the inbox for the next run."""
        self._is_stopping = True
        running = dict(self._running)
        await self._stop_all_but(lambda locks: locks.is_counted or locks.waited_s is not None, GRACE_S)
        await self._stop_all_but(lambda locks: locks.waited_s is not None, GRACE_TO_END_AN_ANSWER_S)
        await self._stop_all_but(lambda _: False, None)
        if cut_short := [key for key, (_, locks) in running.items() if locks.is_counted]:
            with suppress(StoreAway):
                async with self._database.write() as tx:
                    for key in cut_short:
                        await inbox.count_attempt(tx, key, -1)

    async def _stop_all_but(self, goes_on: Callable[[UpdateLocks], bool], grace_s: float | None) -> None:
        for task, locks in self._running.values():
            if not (goes_on(locks) or task.cancelling()):
                task.cancel()
        if self._running:
            await asyncio.wait([task for task, _ in self._running.values()], timeout=grace_s)

    async def _in_order(self, update: Update, locks: UpdateLocks) -> None:
        await locks.take_order()
        coach = await self._warmed_up(update)
        await self._until_settled(update, coach, locks)
        await persistently(partial(self._close, key_of(update)))
        if locks.waited_s is not None:
            coach.admin.note_wait(locks.waited_s)

    async def _warmed_up(self, update: Update) -> Coach:
        if not self._coach.done():
            await asyncio.wait([self._coach], timeout=0 if self.is_downloading else _QUIET_WARM_UP_S)
        sender = sender_of(update).user_id
        if not self._coach.done() and sender not in self._told_to_wait:
            self._told_to_wait.add(sender)
            token = current_locks.set(None)  # this is not yet its answer
            await _tell(update, notices.WARMING_UP)
            current_locks.reset(token)
        if not self._coach.done():
            await asyncio.wait([self._coach])
        if self._coach.cancelled() or self._coach.exception():
            raise asyncio.CancelledError  # the process is ending, and says why
        return self._coach.result()

    async def _until_settled(self, update: Update, coach: Coach, locks: UpdateLocks) -> None:
        key, pause_s = key_of(update), RETRY_PAUSE_S
        # Counted before the work, so that an update which kills the process is counted too.
        while attempt := await self._begin_attempt(update, locks):
            if attempt > MOST_ATTEMPTS:
                log.error("消息 %s 三次都没处理成功，已跳过", key)
                coach.admin.note_set_aside()
                await _tell(update, notices.SET_ASIDE)
                return
            turn = coach.turn(sender_of(update).user_id, key)
            error = await self._attempt(update, Delivery(coach, turn, locks.step_aside, locks.step_back))
            if error is None or isinstance(error, Forbidden):  # blocked: there is nobody to answer
                return
            locks.release_all_but_order()
            if _is_outage(error):
                log.warning("%s 恢复后会自动继续。", _safe_to_log(error))
                await persistently(partial(self._count_attempt, key, -1))
                pause_s = min(2 * pause_s, _LONGEST_BACKOFF_S)
            elif await persistently(partial(self._was_erased, update)):
                return  # another attempt would store again what they asked us to forget
            else:
                log.error("处理消息 %s 时出错", key, exc_info=error)
            locks.is_counted = False
            if self._is_stopping:
                raise asyncio.CancelledError
            await asyncio.sleep(pause_s)

    async def _begin_attempt(self, update: Update, locks: UpdateLocks) -> int | None:
        if crashes := self.suspects.pop(key_of(update), 0):
            await locks.take_isolation(to_the_end=crashes > 1)
        if _needs_slot(update):
            await locks.take_slot()
        attempt = await persistently(partial(self._count_attempt, key_of(update), 1))
        locks.is_counted = attempt is not None
        return attempt

    async def _attempt(self, update: Update, delivery: Delivery) -> BaseException | None:
        current_delivery.set(delivery)
        try:
            if is_private(update) and not update.my_chat_member:
                await delivery.coach.reception.welcome(delivery.turn)
            await self.dispatch(update)
        except Exception as error:
            return error
        return delivery.error

    async def _count_attempt(self, key: str, step: int) -> int | None:
        async with self._database.write(synced=False) as tx:
            return await inbox.count_attempt(tx, key, step)

    async def _close(self, key: str) -> None:
        async with self._database.write(synced=False) as tx:
            await inbox.close(tx, key)

    async def _was_erased(self, update: Update) -> bool:
        async with self._database.read() as tx:
            return is_private(update) and await learners.find(tx, sender_of(update).user_id) is None


def _needs_slot(update: Update) -> bool:
    """Whether it is plain text. A command or a button is quick, and files and sounds have queues of their own."""
    message = update.message or update.edited_message
    return bool(message and message.text and not message.text.startswith("/"))


def _is_outage(error: BaseException) -> bool:
    """Whether Telegram or the store is away. To the library, a bad request or too big a file is a NetworkError too."""
    if isinstance(error, NetworkError):
        return not isinstance(error, BadRequest) and "too large" not in error.message.lower()
    return isinstance(error, RetryAfter | StoreAway)


def _safe_to_log(outage: BaseException) -> str:
    return str(outage) if isinstance(outage, StoreAway) else f"连不上 Telegram（{type(outage).__name__}）。"


async def _tell(update: Update, notice: str) -> None:
    if is_private(update):
        with suppress(TelegramError):
            await update.get_bot().send_message(sender_of(update).chat_id, notice)
