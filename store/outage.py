"""Telling a store that is away from a statement that is wrong."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable
from typing import TypeVar

from sqlalchemy import exc

from domain.errors import SetupError

T = TypeVar("T")
log = logging.getLogger(__name__)

FIRST_PAUSE_S, LONGEST_PAUSE_S = 0.5, 10.0
_SQLITE_TROUBLE = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_READONLY,
}
# Connection, read-only standby, deadlock, resources, shutdown, input and output.
_POSTGRES_TROUBLE = ("08", "25006", "40", "53", "57", "58")


class StoreAway(SetupError):
    """The same work may succeed later. The message is safe to log."""


def is_outage(error: Exception, *, connected: bool) -> bool:
    if not connected or isinstance(error, ConnectionError):
        return True
    if not isinstance(error, exc.DBAPIError):
        return _is_sqlite_trouble(error)
    return (
        error.connection_invalidated
        or _is_sqlite_trouble(error.orig)
        or str(getattr(error.orig, "sqlstate", "")).startswith(_POSTGRES_TROUBLE)
    )


def _is_sqlite_trouble(error: BaseException | None) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _SQLITE_TROUBLE


async def persistently(work: Callable[[], Awaitable[T]]) -> T:
    """Waits for as long as the store is away."""
    pause_s = FIRST_PAUSE_S
    while True:
        try:
            return await work()
        except StoreAway as error:
            log.error("%s 恢复后会自动继续。", error)
        await asyncio.sleep(pause_s)
        pause_s = min(2 * pause_s, LONGEST_PAUSE_S)
