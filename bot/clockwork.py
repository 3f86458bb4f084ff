"""What happens by the clock rather than in answer to a message."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from telegram import Bot

from coach.groups import lifecycle
from coach.housekeeping import tidy
from coach.reminders.tick import send_due_reminders
from coach.services import Coach
from coach.turn import Clock
from handlers.groups.clock import tick
from handlers.remind import send_reminder
from store.database import Database

log = logging.getLogger(__name__)

_GROUP_TICK_S, _GROUP_TICK_AFTER_FAILURE_S = 1.0, 10.0


@contextmanager
def clockwork(
    database: Database,
    clock: Clock,
    bot: Bot,
    coach: asyncio.Future[Coach],
    hourly: Sequence[Callable[[], Awaitable[None]]] = (),
) -> Iterator[None]:
    reminding: asyncio.Task[None] | None = None

    async def tidy_up() -> None:
        await tidy(database, clock())
        await lifecycle.tidy(database, clock())

    async def remind() -> None:
        """Returns at once while a long run is going on, which would otherwise be logged as a fault each minute."""
        nonlocal reminding
        if reminding is None or reminding.done():
            reminding = asyncio.create_task(_remind(database, clock, bot))

    # The default grace is one second, after which a busy loop would skip the run.
    scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True})
    for job in (tidy_up, *hourly):
        scheduler.add_job(job, "interval", hours=1, next_run_time=datetime.now(UTC))
    scheduler.add_job(remind, "cron", second=0, next_run_time=datetime.now(UTC))
    scheduler.start()
    group_ticks = asyncio.create_task(_tick_for_groups(bot, coach))
    try:
        yield
    finally:
        scheduler.shutdown(wait=False)
        group_ticks.cancel()
        if reminding:
            reminding.cancel()


async def _remind(database: Database, clock: Clock, bot: Bot) -> None:
    try:
        await send_due_reminders(database, clock, partial(send_reminder, bot))
    except Exception:
        log.exception("发送提醒时出错，下一分钟再试")


async def _tick_for_groups(bot: Bot, coach: asyncio.Future[Coach]) -> None:
    """A quiz counts in seconds. The first pause lets in the answers that were given while the bot was down."""
    await asyncio.wait([coach])
    pause_s = _GROUP_TICK_S

    async def tick_once() -> None:
        nonlocal pause_s
        try:
            await tick(bot, coach.result())
            pause_s = _GROUP_TICK_S
        except Exception:
            log.exception("处理群里的定时任务时出错，稍后再试")
            pause_s = _GROUP_TICK_AFTER_FAILURE_S

    async with asyncio.TaskGroup() as ticks:  # they overlap, so a group that Telegram keeps waiting holds up no other
        while not (coach.cancelled() or coach.exception()):
            await asyncio.sleep(pause_s)
            ticks.create_task(tick_once())
