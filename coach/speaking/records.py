"""A session in the JSON export."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from coach.speaking.data_line import KEYS, NA, session_of
from domain.speaking import SpeakingSession
from store.codec import decode, to_json


def session_record(session: SpeakingSession) -> dict[str, Any]:
    """The columns of data.csv come first, with null for NA."""
    fields = to_json(session)
    first = {"session": fields.pop("number"), **{key: fields.pop(key) for key in ("date", "cefr", "ielts")}}
    return {**first, **fields.pop("scores"), **fields}


def session_from(record: Mapping[str, Any]) -> SpeakingSession:
    """Only the columns of data.csv are needed. A broken record raises ValueError."""
    checked = session_of({key: NA if record[key] is None else str(record[key]) for key in KEYS if key in record})
    scored = {"number": record.get("session", 0), "date": checked.date, "cefr": checked.cefr, "ielts": checked.ielts}
    session = decode(SpeakingSession, {**record, **scored, "scores": checked.scores})
    is_naive = session.recorded_at is not None and session.recorded_at.utcoffset() is None
    return replace(session, recorded_at=None) if is_naive else session
