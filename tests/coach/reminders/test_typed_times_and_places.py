from datetime import time
from importlib.resources import files
from zoneinfo import available_timezones

import pytest

from coach.reminders.clock_time import parse_time
from coach.reminders.zones import find_zone, zone_name


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *(
            (text, time(20, 30))
            for text in ("20:30", "２０：３０", "2030", "8:30 PM", "晚上8点半", "晚上八点30分", "20.30")
        ),
        ("8", time(8)),
        ("830", time(8, 30)),
        ("中午1点", time(13)),
        ("中午十二点", time(12)),
        ("晚上12点", time(0)),
        ("12am", time(0)),
        *((text, None) for text in ("25:00", "24:00", "20:60", "-3", "soon", "", "8:5")),
    ],
)
def test_a_time_of_day(text, expected):
    assert parse_time(text) == expected


@pytest.mark.parametrize(
    ("names", "zone"),
    [
        (["北京", "北京时间", "深圳市", "Xi'an", "乌鲁木齐", "asia/shanghai"], "Asia/Shanghai"),
        (["纽约", "new york", "New York City", "波士顿"], "America/New_York"),
        (["São Paulo", "圣保罗"], "America/Sao_Paulo"),
        (["日本", "Japan", "东京"], "Asia/Tokyo"),
        (["英国", "伦敦"], "Europe/London"),
        (["UTC+8", "gmt +08:00", "＋８"], "Etc/GMT-8"),
        (["Atlantis", "美国", "UTC+99", "../etc/passwd", "", "😀"], None),
    ],
)
def test_a_place(names, zone):
    assert {find_zone(name) for name in names} == {zone}


def test_every_listed_zone_exists_and_has_a_name():
    lines = (files("coach.reminders") / "places.txt").read_text(encoding="utf-8").splitlines()
    zones = {line.partition(":")[0] for line in lines if not line.startswith("#")}
    assert zones <= available_timezones() and all(map(zone_name, zones))
    assert (zone_name("Etc/GMT-8"), zone_name("Europe/London")) == ("UTC+8", "伦敦")
