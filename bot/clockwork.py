"""What happens by the clock rather than in answer to a message."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import partial

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from telegram import Bot

from coach.groups import lifecycle
from coach.operations.housekeeping import tidy
from coach.reminders.tick import send_due_reminders
from coach.services import Coach
from coach.turn import Clock
from handlers.groups.clock import tick
from handlers.reminders.remind import send_reminder
from store.database import Database

log = logging.getLogger(__name__)

_GROUP_TICK_S, _GROUP_TICK_AFTER_FAILURE_S = 1.0, 10.0
_STOP_GRACE_S = 1.5

Job = Callable[[], Awaitable[None]]


@asynccontextmanager
async def clockwork(
    database: Database,
    clock: Clock,
    bot: Bot,
    coach: asyncio.Future[Coach],
    hourly: Sequence[Job] = (),
) -> AsyncIterator[None]:
    """No job outlives it: one that is cut off while the store closes can keep the process from ending."""
    running: dict[asyncio.Task[None], Job] = {}
    is_stopping = False

    async def begin(job: Job, *, may_overlap: bool = False) -> None:
        """Returns at once, since the scheduler would log a long run as a fault."""
        if not is_stopping and (may_overlap or job not in running.values()):
            task = asyncio.create_task(_logging_failure(job))
            running[task] = job
            task.add_done_callback(running.pop)

    async def tidy_up() -> None:
        await tidy(database, clock())
        await lifecycle.tidy(database, clock())

    async def remind() -> None:
        await send_due_reminders(database, clock, partial(send_reminder, bot))

    async def tick_for_groups() -> None:
        """A quiz counts in seconds. Ticks overlap, so a group that Telegram keeps waiting holds up no other."""
        await asyncio.wait([coach])
        pause_s = _GROUP_TICK_S  # the first also lets in the answers that were given while the bot was down

        async def tick_once() -> None:
            nonlocal pause_s
            try:
                await tick(bot, coach.result())
            except Exception:
                pause_s = _GROUP_TICK_AFTER_FAILURE_S
                raise
            pause_s = _GROUP_TICK_S

        while not (coach.cancelled() or coach.exception()):
            await asyncio.sleep(pause_s)
            await begin(tick_once, may_overlap=True)

    # The default grace is one second, after which a busy loop would skip the run.
    scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True})
    for job in (tidy_up, *hourly):
        scheduler.add_job(begin, "interval", [job], hours=1, next_run_time=datetime.now(UTC))
    scheduler.add_job(begin, "cron", [remind], second=0, next_run_time=datetime.now(UTC))
    scheduler.start()
    group_ticks = asyncio.create_task(tick_for_groups())
    try:
        yield
    finally:
        is_stopping = True
        scheduler.shutdown(wait=False)
        group_ticks.cancel()
        await asyncio.wait([group_ticks, *running], timeout=_STOP_GRACE_S)
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)


async def _logging_failure(job: Job) -> None:
    try:
        await job()
    except Exception:
        log.exception("定时任务 %s 出错，下次再试", getattr(job, "__name__", ""))
