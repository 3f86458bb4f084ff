"""Reads a collection's settings, note types and decks: from JSON in one row (old Anki), or from tables (new)."""

import json
from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, timedelta, timezone, tzinfo
from typing import Any

from coach.scheduling.study_day import DAY_STARTS_AT_HOUR
from coach.text.dates import FIRST_DAY, LAST_DAY
from coach.transfer.formats.anki import note_type
from coach.transfer.formats.common.database import Database, integer, text
from coach.transfer.formats.common.html_text import visible
from coach.transfer.formats.common.values import BadValue

_DEFAULT_DECKS = (note_type.NAME, "Default", "默认", "系统默认", "預設")


@dataclass(frozen=True)
class Collection:
    field_names: dict[int, list[str]]  # by note type
    decks: dict[int, str]
    created_s: int
    created_zone: tzinfo
    zone: tzinfo
    rollover_hour: int
    has_first_scheduler: bool

    def day_numbered(self, number: int) -> date:
        """Convert a review card's due number, in days since the collection was made, to a date."""
        first = _moment(self.created_s, self.created_zone).date()
        if not (FIRST_DAY - first).days <= number <= (LAST_DAY - first).days:
            raise BadValue("到期日不是正常的日期")
        return first + timedelta(number)

    def moment_at(self, seconds: float) -> datetime:
        return _moment(seconds, self.zone)

    def day_at(self, seconds: float) -> date:
        return (self.moment_at(seconds) - timedelta(hours=self.rollover_hour)).date()


def read_collection(database: Database, zone: tzinfo) -> Collection:
    created, *columns = next(database.rows("col", "crt conf models decks"), (0, "", "", ""))
    config, models, decks = map(json_object, columns)
    config |= {text(key): _json(value) for key, value in database.rows("config", "key val")}
    names = defaultdict(list)
    for model, _, name in sorted(database.rows("fields", "ntid ord name"), key=lambda row: integer(row[1])):
        names[integer(model)].append(text(name))
    for key, model in models.items():
        fields = model.get("flds") if isinstance(model, dict) else None
        names[_id(key)] = [_name(field) for field in fields] if isinstance(fields, list) else []
    deck_names = {_id(key): _name(deck) for key, deck in decks.items()}
    deck_names |= {integer(key): text(name).replace("\x1f", "::") for key, name in database.rows("decks", "id name")}
    minutes_west = config.get("creationOffset")
    has_offset = isinstance(minutes_west, int) and abs(minutes_west) < 24 * 60
    return Collection(
        field_names=names,
        decks={key: deck_named(name) for key, name in deck_names.items()},
        created_s=integer(created),
        created_zone=timezone(timedelta(minutes=-integer(minutes_west))) if has_offset else zone,
        zone=zone,
        rollover_hour=integer(config.get("rollover", DAY_STARTS_AT_HOUR)) % 24,
        has_first_scheduler=config.get("schedVer", 1) == 1,
    )


def deck_named(name: str) -> str:
    """Clean an Anki deck's name. Anki's default deck gives "", which is no deck."""
    return "" if name in _DEFAULT_DECKS else visible(name)


def json_object(value: object) -> dict[str, Any]:
    parsed = _json(value) if value and value != "{}" else None
    return parsed if isinstance(parsed, dict) else {}


def _json(value: object) -> Any:
    try:
        return json.loads(text(value))
    except (ValueError, RecursionError):
        return None


def _id(key: str) -> int:
    return int(key) if key.isdecimal() and len(key) < 20 else 0


def _name(thing: object) -> str:
    return visible(text(thing.get("name"))) if isinstance(thing, dict) else ""


def _moment(seconds: float, zone: tzinfo) -> datetime:
    if not 0 <= seconds < (LAST_DAY - date(1970, 1, 1)).total_seconds():
        raise BadValue("日期不正常")
    return datetime.fromtimestamp(seconds, zone)
