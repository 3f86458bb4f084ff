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
# So that the server lets go within half a minute when our machine vanishes, and not in two hours.
_KEEPALIVES = ("idle = 15", "interval = 5", "count = 3")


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
    """It lasts as long as its connection, so it has to be taken again when the server restarts."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._held = AsyncExitStack()
        self._connection: Tx | None = None
        self._watch: asyncio.Task[None] | None = None

    async def take(self) -> bool:
        async with AsyncExitStack() as stack:
            connection = await stack.enter_async_context(self._database.read())
            if not await connection.scalar(select(func.pg_try_advisory_lock(_INBOX_LOCK))):
                return False
            stack.push_async_callback(connection.invalidate)
            for setting in _KEEPALIVES:
                await connection.execute(text(f"SET tcp_keepalives_{setting}"))
            await connection.commit()
            self._connection, self._held = connection, stack.pop_all()
        return True

    async def until_lost(self) -> None:
        # Cancelled in the middle of a query, the watch would drop the connection, and the lock before its time.
        self._watch = self._watch or asyncio.create_task(self._keep_watch())
        await asyncio.shield(self._watch)

    async def release(self) -> None:
        if self._watch:
            self._watch.cancel()
            await asyncio.wait([self._watch])
            self._watch = None
        await self._disconnect()

    async def _keep_watch(self) -> None:
        while await self._is_held() or await persistently(self._take_again):  # noqa: ASYNC110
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
                await self._connection.execute(select(1))
                await self._connection.commit()
        except Exception as error:
            log.warning("和 PostgreSQL 的连接断了（%s），正在重连", type(error).__name__)
            return False
        return True

    async def _take_again(self) -> bool:
        await self._disconnect()
        return await self.take()
