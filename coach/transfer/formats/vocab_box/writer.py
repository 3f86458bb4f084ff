"""Writing english-exam-coach's progress folder."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from coach.scheduling.schedulers.leitner import DAYS_BY_BOX
from coach.transfer.format import Setting, Written
from coach.transfer.formats.common import json_records
from coach.transfer.formats.common.json_records import Record
from coach.transfer.formats.vocab_box.exam_tags import Point, point_of
from coach.transfer.formats.vocab_box.reader import ATTEMPT, ERROR, EXAMS, SKILL
from coach.transfer.sameness import second, unseen
from domain.bundle import Bundle
from domain.cards import Card
from domain.levels import Cefr
from domain.mistakes import Evidence, Mistake, Sighting
from domain.rounds import Attempt

_QUEUE_VERSION = 2
_NOON = 12


def write(bundle: Bundle, setting: Setting) -> Written:
    points = {mistake.pattern: point_of(mistake.pattern, mistake.title) for mistake in bundle.mistakes}
    by_pattern = defaultdict(list)
    for sighting in bundle.sightings:
        by_pattern[sighting.pattern].append(sighting)
    attempts = [(one.started_at, _attempt(one, setting)) for one in bundle.attempts if one.asked]
    made = (one for one in bundle.sightings if one.evidence is Evidence.MISTAKE and one.pattern in points)
    errors = [(one.at, _error(one, points[one.pattern], setting)) for one in made]
    items = [_queued(one, points[one.pattern], by_pattern[one.pattern], setting) for one in bundle.mistakes]
    queue = {"version": _QUEUE_VERSION, "items": items, "updated": _local(setting.now, setting)}
    return {
        "vocab-box.json": json_records.indented(list(_box(bundle.cards, setting))),
        "attempts.jsonl": _log(bundle, ATTEMPT, attempts),
        "errors.jsonl": _log(bundle, ERROR, errors),
        "queue.json": json_records.indented(queue),
    }


def _log(bundle: Bundle, kind: str, own: list[tuple[datetime, Record]]) -> bytes:
    """A line that was imported goes out as it came."""
    kept = [(one.at, one.fields) for one in bundle.kept if one.kind == kind]
    dated = kept + unseen(own, kept, lambda pair: second(pair[0]))
    return json_records.one_a_line(record for _, record in sorted(dated, key=lambda pair: pair[0]))


def _box(cards: Iterable[Card], setting: Setting) -> Iterator[Record]:
    """Every item needs a date, so a card that waits its turn gets the day on which it would enter."""
    waiting = 0
    for card in cards:
        due = card.progress.due or setting.today + timedelta(waiting // max(setting.learner.new_per_day, 1))
        waiting += card.progress.due is None
        yield {
            "item": card.item.english,
            "level": max(card.item.level or Cefr.B1, Cefr.B1),
            "box": card.progress.box,
            "added": card.created.isoformat(),
            "due": due.isoformat(),
        }


def _attempt(attempt: Attempt, setting: Setting) -> Record:
    level = attempt.level or setting.learner.level
    return {
        "ts": _local(attempt.started_at, setting),
        "exam": EXAMS.get(attempt.exam or "", f"cefr-{max(level, Cefr.B1).lower()}"),
        "skill": SKILL,
        "task_type": "spaced-review",
        "level": level,
        "score": attempt.right,
        "max": attempt.asked,
        "seconds": attempt.seconds,
        "session": _session(attempt.started_at, setting),
    }


def _error(sighting: Sighting, point: Point, setting: Setting) -> Record:
    fix = "" if sighting.complete is False else sighting.right  # this format cannot say that a fix is incomplete
    said = {key: value for key, value in (("evidence", sighting.wrong), ("fix", fix)) if value}
    return {"ts": _local(sighting.at, setting), **vars(point), **said, "session": _session(sighting.at, setting)}


def _queued(mistake: Mistake, point: Point, history: list[Sighting], setting: Setting) -> Record:
    """Their items never retire, so a resolved one goes into the last box."""
    made = [one.at for one in history if one.evidence is Evidence.MISTAKE]
    passed = [one.day for one in history if one.evidence is Evidence.PASSED]
    reviewed = passed + [one.day for one in history if one.evidence is Evidence.CARRIED and one.at > made[-1]]
    return {
        "id": point.id,
        **vars(point),
        "box": len(DAYS_BY_BOX) if mistake.is_resolved else mistake.box,
        "due": (mistake.due or history[-1].day + timedelta(DAYS_BY_BOX[-1])).isoformat(),
        "added": _local(made[0], setting),
        "occurrences": mistake.occurrences,
        "reviews": max(len(reviewed), mistake.box - 1),
        "lapses": _lapses(history),
        "last_seen": _local(made[-1], setting),
    } | ({"last_review": max(reviewed).isoformat()} if reviewed else {})


def _lapses(history: list[Sighting]) -> int:
    lapses, has_risen = 0, False
    for sighting in history:
        if sighting.evidence is Evidence.MISTAKE:
            lapses, has_risen = lapses + has_risen, False
        elif sighting.evidence is Evidence.PASSED or (sighting.box or 1) > 1:
            has_risen = True
    return lapses


def _local(at: datetime, setting: Setting) -> str:
    """With no zone, except in the hour that a clock change repeats."""
    local = at.astimezone(setting.zone)
    return json_records.timestamp(local if local.fold else local.replace(tzinfo=None))


def _session(at: datetime, setting: Setting) -> str:
    local = at.astimezone(setting.zone)
    return f"{local.date()}-{'am' if local.hour < _NOON else 'pm'}"
