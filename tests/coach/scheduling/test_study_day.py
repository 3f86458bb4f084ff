from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from coach.scheduling.study_day import study_day


@pytest.mark.parametrize(
    ("moment", "zone", "day"),
    [
        ("2026-05-02T00:30+08:00", "Asia/Shanghai", "2026-05-01"),
        ("2026-05-02T03:59:59+08:00", "Asia/Shanghai", "2026-05-01"),
        ("2026-05-02T04:00+08:00", "Asia/Shanghai", "2026-05-02"),
        ("2026-05-01T20:00+00:00", "Asia/Shanghai", "2026-05-02"),
        ("2026-01-01T01:00+08:00", "Asia/Shanghai", "2025-12-31"),
        ("2026-03-08T03:59-04:00", "America/New_York", "2026-03-07"),
        ("2026-03-08T04:00-04:00", "America/New_York", "2026-03-08"),
        ("2026-11-01T03:59-05:00", "America/New_York", "2026-10-31"),
        ("2026-11-01T04:00-05:00", "America/New_York", "2026-11-01"),
    ],
)
def test_the_day_starts_at_four_on_the_wall_clock(moment, zone, day):
    assert study_day(datetime.fromisoformat(moment), zone) == date.fromisoformat(day)


@pytest.mark.parametrize("zone", ["Europe/London", "Europe/Helsinki", "America/Santiago", "Australia/Lord_Howe"])
def test_every_day_of_a_year_comes_once_and_starts_at_four(zone):
    moments = [datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=30 * step) for step in range(48 * 365)]
    day = study_day(moments[0], zone)
    for moment in moments:
        if study_day(moment, zone) != day:
            day += timedelta(1)
            assert (study_day(moment, zone), f"{moment.astimezone(ZoneInfo(zone)):%H:%M}") == (day, "04:00")


def test_a_moment_with_no_zone_is_refused():
    with pytest.raises(ValueError, match="time zone"):
        study_day(datetime.fromisoformat("2026-05-02T12:00"), "Asia/Shanghai")
