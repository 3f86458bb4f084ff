"""The day that a moment of study belongs to."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

DAY_STARTS_AT_HOUR = 4


def study_day(moment: datetime, timezone: str) -> date:
    """The study day of a moment. It starts at 04:00 on the learner's wall clock, so 00:30 belongs to the day before."""
    if moment.utcoffset() is None:
        raise ValueError("a moment needs a time zone")
    local = moment.astimezone(ZoneInfo(timezone))
    return local.date() - timedelta(days=local.hour < DAY_STARTS_AT_HOUR)
