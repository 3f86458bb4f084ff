"""`peilian`: the Telegram bot."""

import asyncio
import logging
import os
import signal
import sys
import threading
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import Any, NoReturn

from telegram import Bot
from telegram.error import BadRequest, TelegramError
from telegram.helpers import create_deep_linked_url

from bot.clockwork import clockwork
from bot.commands.setup import announce_downloads
from bot.daily_backup import DailyBackup
from bot.engines import Engines, load_assessor, load_engines
from bot.hosts import hosting_warnings, refuse_to_lose_data
from bot.logs import configure_logging
from bot.opening import open_database, system_clock
from bot.polling import UPDATES, poll
from bot.runtime import Runtime, running
from bot.settings import Settings
from bot.telegram_front import explaining_telegram_errors, publish_commands, telegram_front
from bot.throttle import Throttle
from bot.webhook import listening, webhook_secret
from coach.assessment.assessor import Assessor
from coach.assessment.assessor_process import AssessorProcess
from coach.collector import keep_what_is_loaded
from coach.engines.metered import Use
from coach.operations.access import Access
from coach.operations.inviting import invite_owner
from coach.turn import Clock
from domain.errors import SetupError
from store import reader_lock
from store.database import Database
from store.outage import persistently

log = logging.getLogger(__name__)

_LONGEST_STOP_S = 8.5  # Docker allows 10. Whatever is cut short is still in the inbox.
_MENU_RETRY_S = 600


async def serve(settings: Settings, throttle: Throttle | None = None) -> None:
    stop = _stop_on_signal()
    announce_downloads(settings)
    await run_bot(settings, partial(_load_for_good, settings), system_clock, stop, throttle)
    log.info("已停止")
    _exit()


async def run_bot(
    settings: Settings, load: Callable[[], Engines], clock: Clock, stop: asyncio.Event, throttle: Throttle | None = None
) -> None:
    """Serve Telegram until `stop` is set."""
    refuse_to_lose_data(settings)
    for warning in hosting_warnings(settings):
        log.warning("%s", warning)
    with explaining_telegram_errors():
        async with AsyncExitStack() as stack:
            database = await stack.enter_async_context(open_database(settings))
            lock = reader_lock.reader_lock(database)
            stack.push_async_callback(lock.release)
            has_lock = await lock.take()
            if not has_lock and database.is_sqlite:
                raise SetupError("已经有一个陪练在用这个数据目录：请先停掉它，或改设 PEILIAN_DATA_DIR。")
            front = telegram_front(settings, throttle)
            runtime = await stack.enter_async_context(running(settings, database, front, load, clock, standing_by=True))
            if settings.webhook_url or settings.port:
                await stack.enter_async_context(listening(settings, runtime.application.bot, runtime.queue))

            async def answer() -> None:
                if not has_lock:
                    await _wait_for(lock)
                await _first_of(_answer(settings, database, runtime, clock), _fail_when_lost(lock))

            await _first_of(stop.wait(), answer(), _fail_without_models(runtime))


def _load_for_good(settings: Settings) -> Engines:
    # A second process costs memory, and the local chat model sets a far lower pace than the checker does.
    has_room = Use.CHAT in settings.endpoint_uses and not settings.small_host
    engines = load_engines(settings, _assessor_process if has_room else load_assessor)
    keep_what_is_loaded()
    return engines


def _assessor_process(settings: Settings) -> Assessor:
    return AssessorProcess(partial(_load_in_child, settings))


def _load_in_child(settings: Settings) -> Assessor:
    configure_logging(settings.log_level, settings.secrets())
    assessor = load_assessor(settings)
    keep_what_is_loaded()
    return assessor


async def _wait_for(lock: reader_lock.ReaderLock) -> None:
    log.info("另一个陪练还在用这个数据库，等它退出后接手")
    while not await persistently(lock.take):  # noqa: ASYNC110
        await asyncio.sleep(reader_lock.CHECK_EVERY_S)


async def _answer(settings: Settings, database: Database, runtime: Runtime, clock: Clock) -> None:
    bot = runtime.application.bot
    await persistently(runtime.take_over)
    await _say_where_to_send(settings, bot)
    log.info("已连上 Telegram：https://t.me/%s", bot.username)
    access = Access(database, settings.access_rules)
    await _say_who_is_let_in(access, bot, clock)
    async with clockwork(database, clock, runtime, hourly=[DailyBackup(access, bot, settings.data_dir, clock)]):
        updates = asyncio.Event().wait() if settings.webhook_url else poll(bot, runtime.queue)
        await _first_of(updates, _keep_menus_published(bot))


async def _say_where_to_send(settings: Settings, bot: Bot) -> None:
    if not settings.webhook_url:
        await bot.delete_webhook()
        return
    try:
        await bot.set_webhook(settings.webhook_url, allowed_updates=UPDATES, secret_token=webhook_secret(settings))
    except BadRequest as error:
        raise SetupError(f"Telegram 不接受 PEILIAN_WEBHOOK_URL（{error.message}）：请改正，或去掉它。") from None


async def _say_who_is_let_in(access: Access, bot: Bot, clock: Clock) -> None:
    if access.rules.open_to_all:
        log.warning("PEILIAN_OPEN_TO_ALL 已开启：任何人都可以使用这个机器人")
    if code := await persistently(lambda: invite_owner(access, clock())):
        # Printed, for a log holds no secret and may be turned down.
        print("机器人还没有主人。用你的 Telegram 打开这个一次性链接，你就是主人和管理员（别发给别人）：")
        print(create_deep_linked_url(bot.username, code), flush=True)


async def _keep_menus_published(bot: Bot) -> None:
    """Publish the command menus, for as long as it takes. They have a flood limit of their own, and nothing waits."""
    while True:
        try:
            await publish_commands(bot)
            break
        except TelegramError as error:
            log.warning("命令菜单还没更新（%s），稍后再试", type(error).__name__)
            await asyncio.sleep(_MENU_RETRY_S)
    await asyncio.Event().wait()


async def _fail_when_lost(lock: reader_lock.ReaderLock) -> None:
    await lock.until_lost()
    raise SetupError("和数据库断开期间，另一个陪练接手了：这一个现在退出。")


async def _fail_without_models(runtime: Runtime) -> None:
    await asyncio.shield(runtime.coach)
    log.info("模型已就绪，按 Ctrl-C 停止")
    await asyncio.Event().wait()


async def _first_of(*work: Awaitable[Any]) -> None:
    """Run them together until one ends or fails."""
    tasks = [asyncio.ensure_future(each) for each in work]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    for task in done:
        task.result()


def _stop_on_signal() -> asyncio.Event:
    stop = asyncio.Event()

    def begin_stopping() -> None:
        stop.set()
        deadline = threading.Timer(_LONGEST_STOP_S, _exit)
        deadline.daemon = True
        deadline.start()

    with suppress(NotImplementedError):  # on Windows, Ctrl-C cancels the main task instead
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, begin_stopping)
    return stop


def _exit() -> NoReturn:
    """End the process at once. An ordinary exit would wait for a model that is still loading or writing."""
    sys.stdout.flush()
    os._exit(0)
