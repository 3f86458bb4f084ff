"""From the name of a city or country, in Chinese or English, to a time zone."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from zoneinfo import available_timezones

from babel import Locale
from babel.core import get_global
from babel.dates import get_timezone_location

from coach.text import data_files

_OFFSET = re.compile(r"(?:utc|gmt)?([+-])0?([0-9]{1,2})(?::?00)?")
_PART_HOURS = {
    "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata",
    "+5:45": "Asia/Kathmandu",
    "+6:30": "Asia/Yangon",
    "+9:30": "Australia/Darwin",
}
_SUFFIX = re.compile(r"(?<=..)(?:时间|时区|市|省|州|time|city)$")


def find_zone(name: str) -> str | None:
    compact = unicodedata.normalize("NFKC", name).lower().replace(" ", "")
    if offset := _OFFSET.fullmatch(compact):
        zone = f"Etc/GMT{'-' if offset[1] == '+' else '+'}{offset[2]}"  # the database's signs are reversed
        return zone if zone in available_timezones() else None
    if part_hour := _PART_HOURS.get(compact.removeprefix("utc").removeprefix("gmt")):
        return part_hour
    key = _key(name)
    return _index().get(key) or _index().get(_SUFFIX.sub("", key))


def zone_name(zone: str) -> str:
    """For a learner to read."""
    if offset := re.fullmatch(r"Etc/GMT([+-])(\d+)", zone):
        return f"UTC{'+' if offset[1] == '-' else '-'}{offset[2]}"
    return "北京" if zone == "Asia/Shanghai" else zone if "/" not in zone else _chinese_city(zone)


def _chinese_city(zone: str) -> str:
    return get_timezone_location(zone, locale="zh", return_city=True)


def _key(name: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFKD", name).lower() if letter.isalnum())


@cache
def _index() -> dict[str, str]:
    return {_key(name): zone for name, zone in _names() if _key(name)}


def _names() -> Iterator[tuple[str, str]]:
    """A later name wins."""
    zones = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    canonical = get_global("zone_territories")
    for zone in sorted(zones, key=lambda zone: zone in canonical):  # America/New_York, not US/Eastern
        yield from ((name, zone) for name in (zone, zone.rpartition("/")[2], _chinese_city(zone)))
    for territory, its_zones in get_global("territory_zones").items():
        if len(its_zones) == 1 and its_zones[0] in zones:
            yield from ((Locale(language).territories.get(territory, ""), its_zones[0]) for language in ("zh", "en"))
    for line in data_files.lines(__package__, "places.txt"):
        zone, _, names = line.partition(": ")
        yield from ((name, zone) for name in names.split())
