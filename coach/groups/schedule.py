"""A group's calendar. The daily question keeps a reminder's rules: once a day, and late only on the same day."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from coach.reminders.timing import rescheduled, slot_to_send
from coach.scheduling.study_day import DAY_STARTS_AT_HOUR, study_day
from domain.groups import Group
from domain.reminders import Reminder


def next_daily_at(group: Group, now: datetime) -> datetime | None:
    return None if group.removed_at else rescheduled(_as_reminder(group), now, ZoneInfo(group.timezone)).next_at


def daily_slot(group: Group, now: datetime) -> datetime | None:
    return slot_to_send(_as_reminder(group), now, ZoneInfo(group.timezone))


def week_start(group: Group, now: datetime) -> datetime:
    """The start of Monday's study day."""
    return days_back(group, now, study_day(now, group.timezone).weekday())


def days_back(group: Group, now: datetime, days: int) -> datetime:
    day = study_day(now, group.timezone) - timedelta(days)
    return datetime.combine(day, time(DAY_STARTS_AT_HOUR), ZoneInfo(group.timezone))


def _as_reminder(group: Group) -> Reminder:
    return Reminder(group.id, group.daily_time, last_slot=group.daily_last_slot)
