"""Writes everything stored about one learner as JSON. Keys are only ever added."""

import json
from dataclasses import asdict
from typing import Any

from coach.patterns import describe
from coach.speaking.records import session_record
from coach.transfer.format import Setting, Written
from coach.transfer.formats.common.event_records import event_record, whole_record
from coach.transfer.formats.common.json_records import Record, timestamp
from coach.transfer.formats.own_json.personal import (
    exercise_record,
    fact_record,
    kept_record,
    learner_record,
    sighting_record,
    word_mark_record,
)
from coach.transfer.formats.own_json.study import attempt_record, card_record, checkpoint_record, review_record
from coach.transfer.pipeline.gathering import gather
from domain.bundle import Bundle
from domain.learner import Learner
from domain.mistakes import Evidence
from store.database import Tx

__all__ = ["FORMAT_VERSION", "event_record", "export_learner", "write"]

FORMAT_VERSION = 1

_dumps = json.JSONEncoder(ensure_ascii=False).encode


async def export_learner(tx: Tx, learner: Learner) -> dict[str, Any]:
    return _everything(await gather(tx, learner.id), learner)


def write(bundle: Bundle, setting: Setting) -> Written:
    """Write `peilian.json` with one record a line, which is half the size of the usual indent and easy to search."""

    def section(value: Any) -> str:
        if value and isinstance(value, list):
            return "[\n    " + ",\n    ".join(map(_dumps, value)) + "\n  ]"
        return _dumps(value)

    sections = (f'  "{key}": {section(value)}' for key, value in _everything(bundle, setting.learner).items())
    return {"peilian.json": ("{\n" + ",\n".join(sections) + "\n}\n").encode()}


def _everything(bundle: Bundle, learner: Learner) -> Record:
    personal = bundle.personal
    return {
        "format_version": FORMAT_VERSION,
        "learner": learner_record(learner, personal),
        "cards": [card_record(card) for card in bundle.cards],
        "reviews": [review_record(review) for review in bundle.reviews],
        "events": [whole_record(event) for event in bundle.events],
        "sessions": [session_record(session) for session in bundle.sessions],
        "mistakes": _mistakes(bundle),
        "sightings": [sighting_record(sighting) for sighting in bundle.sightings],
        "attempts": [attempt_record(attempt) for attempt in bundle.attempts],
        "checkpoints": [checkpoint_record(checkpoint) for checkpoint in bundle.checkpoints],
        "writing_samples": [{"timestamp": timestamp(at), **sample} for at, sample in personal.writing_samples],
        "voice_notes": personal.voice_notes,
        "exercises": [exercise_record(result) for result in personal.exercises],
        "conversation": [asdict(exchange) for exchange in personal.conversation],
        "word_marks": [word_mark_record(*mark) for mark in personal.word_marks.items()],
        "facts": [fact_record(fact) for fact in personal.facts],
        "disputed_edits": personal.disputed_edits,
        "groups": personal.groups,
        "kept_records": [kept_record(kept) for kept in bundle.kept],
    }


def _mistakes(bundle: Bundle) -> list[Record]:
    made = [sighting for sighting in bundle.sightings if sighting.evidence is Evidence.MISTAKE]
    first, last = {one.pattern: one.at for one in reversed(made)}, {one.pattern: one.at for one in made}
    return [
        {
            "key": mistake.pattern,
            "title": describe(mistake.pattern, mistake.title).title,
            "occurrences": mistake.occurrences,
            "sessions": mistake.sessions,
            "first_seen": timestamp(first[mistake.pattern]),
            "last_seen": timestamp(last[mistake.pattern]),
            "recurring": mistake.is_recurring,
            "clean_streak": mistake.clean_streak,
            "status": "resolved" if mistake.is_resolved else "active",
            "box": mistake.box,
            "due": mistake.due and mistake.due.isoformat(),
        }
        for mistake in bundle.mistakes
        if mistake.pattern in first
    ]
