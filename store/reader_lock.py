"""One process at a time answers the inbox. Two would each answer what the other has in hand."""

import asyncio
import logging
from contextlib import AsyncExitStack, suppress
from typing import Protocol

from filelock import FileLock, Timeout
from sqlalchemy import func, select, text

from store.database import Database, Tx
from store.outage import StoreAway, persistently

log = logging.getLogger(__name__)

_INBOX_LOCK = 0x7065_0002
CHECK_EVERY_S = 1.0
_LONGEST_SILENCE_S = 15.0
# So that the server lets go soon when our machine vanishes, and not in two hours.
_GIVE_UP_ON_US = text("SET LOCAL idle_in_transaction_session_timeout = '45s'")


class ReaderLock(Protocol):
    async def take(self) -> bool:
        """False if another process has it."""

    async def until_lost(self) -> None: ...

    async def release(self) -> None: ...


def reader_lock(database: Database) -> ReaderLock:
    if database.file:
        return _FileLock(FileLock(database.file.with_name("inbox.lock")))
    return _AdvisoryLock(database)


class _FileLock:
    def __init__(self, lock: FileLock) -> None:
        self._lock = lock

    async def take(self) -> bool:
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            return False
        return True

    async def until_lost(self) -> None:
        await asyncio.Event().wait()

    async def release(self) -> None:
        self._lock.release(force=True)


class _AdvisoryLock:
    """A lock held by a transaction that stays open, and taken again when the server restarts.

    A session's lock would not do: a transaction pooler hands one session to many clients. The transaction writes
    nothing and keeps no snapshot, so it does not hold up VACUUM.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._held = AsyncExitStack()
        self._connection: Tx | None = None
        self._watch: asyncio.Task[None] | None = None

    async def take(self) -> bool:
        if await self._lock():
            self._watch = asyncio.create_task(self._keep_watch())
        return self._watch is not None

    async def until_lost(self) -> None:
        # Cancelled in the middle of a query, the watch would drop the connection, and the lock before its time.
        if self._watch:
            await asyncio.shield(self._watch)

    async def release(self) -> None:
        if self._watch:
            self._watch.cancel()
            await asyncio.wait([self._watch])
            self._watch = None
        await self._disconnect()

    async def _lock(self) -> bool:
        await self._disconnect()
        async with AsyncExitStack() as stack:
            connection = await stack.enter_async_context(self._database.read())
            if not await connection.scalar(select(func.pg_try_advisory_xact_lock(_INBOX_LOCK))):
                return False
            stack.push_async_callback(connection.invalidate)
            await connection.execute(_GIVE_UP_ON_US)
            self._connection, self._held = connection, stack.pop_all()
        return True

    async def _keep_watch(self) -> None:
        while await self._is_held() or await persistently(self._lock):  # noqa: ASYNC110
            await asyncio.sleep(CHECK_EVERY_S)

    async def _disconnect(self) -> None:
        self._connection = None
        with suppress(StoreAway):
            await self._held.aclose()

    async def _is_held(self) -> bool:
        if self._connection is None:
            return False
        try:
            async with asyncio.timeout(_LONGEST_SILENCE_S):
                await self._connection.execute(_GIVE_UP_ON_US)  # any query would leave a snapshot behind
        except Exception as error:
            log.warning("和 PostgreSQL 的连接断了（%s），正在重连", type(error).__name__)
            return False
        return True
