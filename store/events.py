"""Practice messages. A withdrawn one is read back as a pass, so no reader can count its mistakes."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import Row, Select, bindparam, delete, insert, or_, select

from domain.events import Event
from domain.findings import Scores
from store.codec import decode, to_json
from store.database import Tx, upsert
from store.tables import events, follow_ups, withdrawals

_ADD = insert(events).returning(events.c.id)
_IS_THEIRS = events.c.learner_id == bindparam("learner")
_NEWEST_FIRST = (
    select(events, withdrawals.c.scores.label("withdrawn_scores")).outerjoin(withdrawals).order_by(events.c.id.desc())
)
_LATEST_IDS, _VERY_LATEST_IDS = (
    select(events.c.id).where(_IS_THEIRS).order_by(events.c.id.desc()).limit(bindparam(name)).correlate(None)
    for name in ("among", "all_of")
)
_LATEST_AND_CORRECTED = _NEWEST_FIRST.where(
    events.c.id.in_(_LATEST_IDS), or_(events.c.correction.is_not(None), events.c.id.in_(_VERY_LATEST_IDS))
)
_LEMMAS = select(events.c.lemmas).where(_IS_THEIRS).order_by(events.c.id.desc()).limit(bindparam("limit"))


async def add(tx: Tx, event: Event) -> Event:
    return replace(event, id=(await tx.execute(_ADD, _columns(event))).scalar_one())


async def add_all(tx: Tx, history: Sequence[Event]) -> list[Event]:
    statement = insert(events).returning(events.c.id, sort_by_parameter_order=True)
    ids = await tx.scalars(statement, [_columns(event) for event in history])
    return [replace(event, id=event_id) for event, event_id in zip(history, ids, strict=True)]


async def find(tx: Tx, learner_id: int, event_id: int) -> Event | None:
    return await _first(tx, _newest_first(learner_id).where(events.c.id == event_id))


async def latest_for_message(tx: Tx, learner_id: int, message_id: int) -> Event | None:
    return await _first(tx, _newest_first(learner_id).where(events.c.message_id == message_id))


async def recent(tx: Tx, learner_id: int, limit: int | None) -> list[Event]:
    """Newest first."""
    return [_event(row) for row in await tx.execute(_newest_first(learner_id).limit(limit))]


async def recent_corrected(tx: Tx, learner_id: int, *, among: int, all_of: int) -> list[Event]:
    """Newest first: all of the very latest, then those that were corrected or disputed among the rest."""
    rows = await tx.execute(_LATEST_AND_CORRECTED, {"learner": learner_id, "among": among, "all_of": all_of})
    return [_event(row) for row in rows]


async def recent_lemmas(tx: Tx, learner_id: int, messages: int) -> frozenset[str]:
    return frozenset().union(*await tx.scalars(_LEMMAS, {"learner": learner_id, "limit": messages}))


async def withdraw(tx: Tx, event_id: int, scores: Scores, now: datetime) -> None:
    await tx.execute(insert(withdrawals).values(event_id=event_id, created_at=now, scores=to_json(scores)))


async def remove(tx: Tx, event_id: int) -> None:
    await tx.execute(delete(events).where(events.c.id == event_id))


async def claim_follow_up(tx: Tx, event_id: int) -> bool:
    """True the first time only."""
    result = await tx.execute(upsert(tx, follow_ups).values(event_id=event_id).on_conflict_do_nothing())
    return result.rowcount == 1


async def is_followed_up(tx: Tx, event_id: int) -> bool:
    return await tx.scalar(select(follow_ups.c.event_id).where(follow_ups.c.event_id == event_id)) is not None


def _newest_first(learner_id: int) -> Select[*tuple[Any, ...]]:
    return _NEWEST_FIRST.where(events.c.learner_id == learner_id)


async def _first(tx: Tx, query: Select[*tuple[Any, ...]]) -> Event | None:
    row = (await tx.execute(query.limit(1))).first()
    return _event(row) if row else None


def _event(row: Row[*tuple[Any, ...]]) -> Event:
    fields = row._asdict() | {"text": row.input}
    if row.withdrawn_scores:
        fields |= {"withdrawn": True, "scores": row.withdrawn_scores}
        fields |= {"correction": None, "natural_version": None, "findings": [], "complete": True}
    return decode(Event, fields | {"assessment": fields | {"verdict": fields}})


def _columns(event: Event) -> dict[str, Any]:
    assessment, verdict = event.assessment, event.verdict
    return {
        "learner_id": event.learner_id,
        "message_id": event.message_id,
        "created_at": event.created_at,
        "input": verdict.text,
        "strictness": verdict.strictness,
        "correction": verdict.correction,
        "natural_version": verdict.natural_version,
        "findings": [to_json(finding) for finding in verdict.findings],
        "tolerated": [to_json(finding) for finding in verdict.tolerated],
        "scores": to_json(assessment.scores),
        "lemmas": list(assessment.lemmas),
        "signals": to_json(assessment.signals),
        "output_level": event.output_level,
        "level_feedback": event.level_feedback,
        "first_attempt": event.first_attempt,
        "complete": verdict.complete,
    }
