"""What happens by the clock rather than in answer to a message."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from coach.housekeeping import tidy
from coach.services import Clock
from store.database import Database


@contextmanager
def clockwork(database: Database, clock: Clock) -> Iterator[None]:
    async def tidy_up() -> None:
        await tidy(database, clock())

    # The default grace is one second, after which a busy loop would skip the run.
    scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True})
    scheduler.add_job(tidy_up, "interval", hours=1, next_run_time=clock())
    scheduler.start()
    try:
        yield
    finally:
        scheduler.shutdown(wait=False)
