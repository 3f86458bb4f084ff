"""When a reminder goes out. A slot is the moment at which the learner's clock shows their chosen time."""

from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from domain.reminders import Reminder

_PAST_MIDNIGHT_GRACE = timedelta(minutes=30)
# After so many reminders ignored, so many days between them.
_THINNING = ((10, 7), (7, 3), (0, 1))


def rescheduled(reminder: Reminder, now: datetime, zone: ZoneInfo) -> Reminder:
    if reminder.local_time is None:
        return replace(reminder, next_at=None)
    today = now.astimezone(zone).date()
    slots = (_slot(today + timedelta(days), reminder.local_time, zone) for days in range(3))
    return replace(reminder, next_at=next(slot for slot in slots if slot > now))


def slot_to_send(reminder: Reminder, now: datetime, zone: ZoneInfo) -> datetime | None:
    """The latest slot that has passed, unless its day is over or has had its reminder."""
    if reminder.local_time is None:
        return None
    today = now.astimezone(zone).date()
    slots = (_slot(today - timedelta(days), reminder.local_time, zone) for days in range(3))
    slot = next(slot for slot in slots if slot <= now)
    day = slot.astimezone(zone).date()
    if day != today and now - slot > _PAST_MIDNIGHT_GRACE:
        return None
    rest_days = next(days for ignored, days in _THINNING if reminder.ignored >= ignored)
    # The last one is placed in today's zone, so that a move brings no second reminder in one day.
    if reminder.last_slot and (day - reminder.last_slot.astimezone(zone).date()).days < rest_days:
        return None
    return slot


def _slot(day: date, local_time: time, zone: ZoneInfo) -> datetime:
    """A time that the clocks skip falls an hour later; one that they repeat counts the first time."""
    return datetime.combine(day, local_time, zone).astimezone(UTC)
