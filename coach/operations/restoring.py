"""Making an old copy of the store fit to run now."""

from datetime import datetime
from zoneinfo import ZoneInfo

from coach.groups.schedule import next_daily_at
from coach.reminders.timing import rescheduled
from store import group_rounds, groups, inbox, learners, reminders
from store.database import Tx

_AT_ONCE = 500


async def leave_the_past(tx: Tx, handled_since: list[tuple[str, str, datetime]], now: datetime) -> None:
    """What was open or due when the copy was made has been dealt with since, and must not happen again."""
    await inbox.close_all(tx)
    for channel, key, received_at in handled_since:
        await inbox.add(tx, channel, key, None, received_at)
    while due := await reminders.due(tx, now, _AT_ONCE):
        for reminder in due:
            zone = ZoneInfo((await learners.get(tx, reminder.learner_id)).timezone)
            await reminders.save(tx, rescheduled(reminder, now, zone))
    for group in await groups.with_daily_due(tx, now):
        await groups.change(tx, group.id, daily_next_at=next_daily_at(group, now))
    for round_id in await group_rounds.due(tx, now):
        await group_rounds.change(tx, round_id, next_at=None)
