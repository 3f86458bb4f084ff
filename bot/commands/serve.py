"""`peilian`: the Telegram bot."""

import asyncio
import logging
import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from filelock import FileLock, Timeout

from bot.clockwork import clockwork
from bot.commands.setup import announce_downloads
from bot.engines import load_engines
from bot.runtime import running
from bot.settings import Settings
from bot.telegram_front import explaining_telegram_errors, start_polling, telegram_front
from bot.wiring import open_database, system_clock
from domain.errors import SetupError
from store.database import Database

log = logging.getLogger(__name__)


async def serve(settings: Settings) -> None:
    front, load = telegram_front(settings), partial(load_engines, settings)
    with explaining_telegram_errors():
        async with (
            open_database(settings) as database,
            _sole_reader(settings, database),
            running(settings, database, front, load, system_clock) as runtime,
        ):
            stopped = _stop_signal()
            announce_downloads(settings)
            await start_polling(runtime)
            log.info("已连上 Telegram：https://t.me/%s", runtime.application.bot.username)
            if not settings.allowed_users:
                log.warning("PEILIAN_ALLOWED_USERS 为空：任何人都可以使用这个机器人")
            with clockwork(database, system_clock, runtime.application.bot, runtime.coach):
                await asyncio.wait([stopped, runtime.coach], return_when=asyncio.FIRST_COMPLETED)  # type: ignore[type-var]
                if runtime.coach.done():
                    runtime.coach.result()
                    log.info("模型已就绪，按 Ctrl-C 停止")
                    await stopped


@asynccontextmanager
async def _sole_reader(settings: Settings, database: Database) -> AsyncIterator[None]:
    """Two processes on one inbox would each answer what the other has in hand."""
    if not database.is_sqlite:
        async with database.inbox_lock():
            yield
        return
    try:
        held = FileLock(settings.data_dir / "inbox.lock").acquire(blocking=False)
    except Timeout:
        raise SetupError("已经有一个陪练在用这个数据目录：请先停掉它，或改设 PEILIAN_DATA_DIR。") from None
    with held:
        yield


def _stop_signal() -> asyncio.Task[bool]:
    stop = asyncio.Event()
    with suppress(NotImplementedError):  # on Windows, Ctrl-C cancels the main task instead
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return asyncio.create_task(stop.wait())
