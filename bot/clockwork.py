"""Running the jobs that go by the clock: reminders, group quizzes, fitting FSRS, tidying and backups.

The pauses are timed by the event loop, so setting the system's clock back does not stop them.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial

from telegram.error import TelegramError

from bot.runtime import Runtime
from coach.groups import lifecycle
from coach.operations.clock_repair import repair_schedules
from coach.operations.housekeeping import tidy
from coach.reminders.tick import Notice, Sending, send_due_reminders
from coach.scheduling.fitting.refit import refit_active_learners
from coach.turn import Clock
from handlers.groups.clock import tick
from handlers.reminders.remind import send_reminder
from store.database import Database

log = logging.getLogger(__name__)

MINUTE_S, _HOUR_S = 60.0, 3600.0
_GROUP_TICK_S, _GROUP_TICK_AFTER_FAILURE_S = 1.0, 10.0
_STOP_GRACE_S = 1.5

Job = Callable[[], Awaitable[None]]


@asynccontextmanager
async def clockwork(
    database: Database, clock: Clock, runtime: Runtime, hourly: Sequence[Job] = ()
) -> AsyncIterator[None]:
    """Run the jobs while the block lasts. None outlives it, for one cut off later can keep the process from ending."""
    running: dict[asyncio.Task[None], Job] = {}

    def begin(job: Job, *, may_overlap: bool = False) -> None:
        if may_overlap or job not in running.values():
            task = asyncio.create_task(_logging_failure(job))
            running[task] = job
            task.add_done_callback(running.pop)

    async def repeat(job: Job, period_s: float) -> None:
        while True:
            begin(job)
            await asyncio.sleep(period_s - time.time() % period_s + period_s / 1000)  # just past the minute or hour

    async def tidy_up() -> None:
        await tidy(database, clock())
        await lifecycle.tidy(database, clock())

    async def tick_for_groups() -> None:
        """A quiz counts in seconds. Ticks overlap, so a group that Telegram keeps waiting holds up no other."""
        coach = runtime.coach
        await asyncio.wait([coach])
        pause_s = _GROUP_TICK_S  # the first also lets in the answers that were given while the bot was down

        async def tick_once() -> None:
            nonlocal pause_s
            try:
                await tick(runtime.application.bot, coach.result())
            except Exception:
                pause_s = _GROUP_TICK_AFTER_FAILURE_S
                raise
            pause_s = _GROUP_TICK_S

        while not (coach.cancelled() or coach.exception()):
            await asyncio.sleep(pause_s)
            begin(tick_once, may_overlap=True)

    loops = [repeat(partial(remind, database, clock, runtime), MINUTE_S), tick_for_groups()]
    hourly = (tidy_up, partial(refit_active_learners, database, clock), *hourly)
    timers = [asyncio.create_task(loop) for loop in (*loops, *(repeat(job, _HOUR_S) for job in hourly))]
    try:
        yield
    finally:
        for timer in timers:
            timer.cancel()
        await asyncio.wait([*timers, *running], timeout=_STOP_GRACE_S)
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)


async def remind(database: Database, clock: Clock, runtime: Runtime) -> None:
    """Send the reminders that are due, to those whom the door would still let in."""
    bot = runtime.application.bot

    async def send(learner_id: int, notice: Notice) -> Sending:
        try:
            is_in = runtime.door is None or await runtime.door.would_admit(bot, learner_id)
        except TelegramError:
            return Sending.NOT_SENT
        return await send_reminder(bot, learner_id, notice) if is_in else Sending.WITHHELD

    await repair_schedules(database, clock())
    coach = runtime.coach
    is_loaded = coach.done() and not coach.cancelled() and coach.exception() is None
    await send_due_reminders(database, clock, send, coach.result().lexicon.books if is_loaded else None)


async def _logging_failure(job: Job) -> None:
    try:
        await job()
    except Exception:
        log.exception("定时任务出错，下次再试")
