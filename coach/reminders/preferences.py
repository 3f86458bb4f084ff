"""What a learner can change about their reminder, by asking or by showing up."""

from dataclasses import replace
from datetime import datetime, time
from zoneinfo import ZoneInfo

from coach.reminders.timing import rescheduled
from coach.turn import Turn
from domain.learner import Learner
from domain.reminders import Reminder
from store import learners, reminders
from store.database import Database, Tx


async def reminder_of(turn: Turn) -> Reminder:
    async with turn.read() as tx:
        return await reminders.find(tx, turn.learner_id) or Reminder(turn.learner_id)


async def start_by_default(tx: Tx, learner: Learner, now: datetime) -> None:
    if await reminders.find(tx, learner.id) is None:
        await _save(tx, Reminder(learner.id), learner, now)


async def set_time(turn: Turn, local_time: time | None) -> None:
    async with turn.database.write() as tx:
        reminder = await reminders.find(tx, turn.learner_id) or Reminder(turn.learner_id)
        await _save(tx, replace(reminder, local_time=local_time), await learners.get(tx, turn.learner_id), turn.now)


async def set_timezone(turn: Turn, timezone: str) -> None:
    async with turn.database.write() as tx:
        learner = await learners.change(tx, turn.learner_id, timezone=timezone)
        if reminder := await reminders.find(tx, learner.id):
            await _save(tx, reminder, learner, turn.now)


async def note_presence(turn: Turn) -> None:
    """A learner who is back is neither ignoring the bot nor blocking it."""
    async with turn.read() as tx:
        seen = await reminders.find(tx, turn.learner_id)
    if seen and (seen.ignored or (seen.local_time and not seen.next_at)):
        async with turn.database.write() as tx:
            reminder = replace(await reminders.find(tx, turn.learner_id) or seen, ignored=0)
            if reminder.next_at:
                await reminders.save(tx, reminder)
            else:
                await _save(tx, reminder, await learners.get(tx, turn.learner_id), turn.now)


async def note_blocked(database: Database, learner_id: int) -> None:
    async with database.write() as tx:
        if reminder := await reminders.find(tx, learner_id):
            await reminders.save(tx, replace(reminder, next_at=None))


async def _save(tx: Tx, reminder: Reminder, learner: Learner, now: datetime) -> None:
    await reminders.save(tx, rescheduled(reminder, now, ZoneInfo(learner.timezone)))
