"""Repair the schedules left by a run with the clock far ahead, which would otherwise wait until that date."""

from dataclasses import replace
from datetime import datetime, timedelta

from coach.scheduling.study_day import study_day
from store import cards, group_rounds, groups, learners, reminders
from store.database import Database, Tx

_FARTHEST = timedelta(days=2)  # nothing is scheduled further ahead than the same time tomorrow


async def repair_schedules(database: Database, now: datetime) -> None:
    """Make whatever is scheduled impossibly far ahead due now. The next tick then schedules it as usual."""
    horizon = now + _FARTHEST
    async with database.write(synced=False) as tx:
        for reminder in await reminders.after(tx, horizon):
            last_slot = _unless_after(reminder.last_slot, horizon)
            await reminders.save(tx, replace(reminder, next_at=reminder.next_at and now, last_slot=last_slot))
            await _take_back_new_cards(tx, reminder.learner_id, horizon)
        for group in await groups.with_daily_after(tx, horizon):
            last_slot = _unless_after(group.daily_last_slot, horizon)
            await groups.change(tx, group.id, daily_next_at=group.daily_next_at and now, daily_last_slot=last_slot)
        await group_rounds.end_after(tx, horizon)


async def _take_back_new_cards(tx: Tx, learner_id: int, horizon: datetime) -> None:
    """The reminder's tick let that day's imported cards in, due on that day. They go back to waiting."""
    learner = await learners.get(tx, learner_id)
    if learner.admitted_on and learner.admitted_on > study_day(horizon, learner.timezone):
        await cards.back_to_waiting(tx, learner_id, learner.admitted_on)
        await learners.change(tx, learner_id, admitted_on=None)


def _unless_after(moment: datetime | None, horizon: datetime) -> datetime | None:
    return moment if moment and moment <= horizon else None
