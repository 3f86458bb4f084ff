"""The minute tick. A reminder is claimed before it is sent, so a crash may lose one and never repeats one."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum, auto
from zoneinfo import ZoneInfo

from coach.lexicon.books import Books
from coach.reminders.preferences import note_blocked
from coach.reminders.timing import rescheduled, slot_to_send
from coach.scheduling.book_pace import Standing, standing_of
from coach.scheduling.due import Due, due_today
from coach.scheduling.schedule import begin_day
from coach.turn import Clock
from domain.learner import Learner
from domain.reminders import Reminder
from store import learners, reminders
from store.database import Database, Tx

_MOST_SKIPPED_IN_ONE_WRITE = 50


class Sending(Enum):
    SENT = auto()  # or may have been
    BLOCKED = auto()
    WITHHELD = auto()  # from someone who is no longer let in; tomorrow is looked at afresh
    NOT_SENT = auto()  # for certain, so a later tick may try again


@dataclass(frozen=True)
class Notice:
    """What a reminder has to say."""

    due: Due
    book: Standing | None = None


Send = Callable[[int, Notice], Awaitable[Sending]]


async def send_due_reminders(database: Database, clock: Clock, send: Send, shelf: Books | None = None) -> None:
    """Without `shelf`, it knows the word books that need no dictionary."""
    while True:
        async with database.read() as tx:
            if not await reminders.due(tx, clock(), 1):
                return
        claimed = await _claim_one(database, clock, shelf or Books(None))
        if claimed is None:
            continue
        before, notice = claimed
        match await send(before.learner_id, notice):
            case Sending.BLOCKED:
                await note_blocked(database, before.learner_id)
            case Sending.NOT_SENT:
                await _give_back(database, before)
                return


async def _claim_one(database: Database, clock: Clock, shelf: Books) -> tuple[Reminder, Notice] | None:
    """Moves on the reminders that have nothing to say, up to the first that has."""
    now = clock()
    async with database.write() as tx:
        for reminder in await reminders.due(tx, now, _MOST_SKIPPED_IN_ONE_WRITE):
            learner = await learners.get(tx, reminder.learner_id)
            zone = ZoneInfo(learner.timezone)
            moved_on, slot = rescheduled(reminder, now, zone), slot_to_send(reminder, now, zone)
            if slot and (notice := await _notice(tx, learner, now, shelf)):
                await reminders.save(tx, replace(moved_on, last_slot=slot, ignored=reminder.ignored + 1))
                return reminder, notice
            await reminders.save(tx, moved_on)
    return None


async def _notice(tx: Tx, learner: Learner, now: datetime, shelf: Books) -> Notice | None:
    today = await begin_day(tx, learner, now)
    book = await standing_of(tx, learner, shelf, today)
    due = await due_today(tx, learner, today)
    return Notice(due, book) if due.total or (book and book.room_today) else None


async def _give_back(database: Database, before: Reminder) -> None:
    async with database.write() as tx:
        current = await reminders.find(tx, before.learner_id)
        if current and current.local_time == before.local_time:
            await reminders.save(tx, before)
