"""The exercises that a learner has open, one of each kind at most, and the results of their drills."""

from collections.abc import Iterable
from dataclasses import asdict
from datetime import date, datetime
from typing import TypeVar

from sqlalchemy import bindparam, delete, insert, select, update

from domain.exercises import Drill, ExerciseKind, ExerciseResult, Mock
from store.codec import decode, to_json
from store.database import Tx, upsert
from store.tables.voice import exercise_results, open_exercises

State = TypeVar("State", Drill, Mock)

_open, _result = open_exercises.c, exercise_results.c
_IN_FRONT = select(_open.kind).where(
    _open.learner_id == bindparam("learner"), _open.is_in_front, _open.active_at > bindparam("since")
)


async def in_front(tx: Tx, learner_id: int, since: datetime) -> ExerciseKind | None:
    """The one that takes the learner's next message."""
    kind = await tx.scalar(_IN_FRONT, {"learner": learner_id, "since": since})
    return ExerciseKind(kind) if kind else None


async def find(tx: Tx, learner_id: int, kind: ExerciseKind, shape: type[State], since: datetime) -> State | None:
    query = select(_open.state).where(_open.learner_id == learner_id, _open.kind == kind, _open.active_at > since)
    state = await tx.scalar(query)
    return decode(shape, state) if state else None


async def save(tx: Tx, learner_id: int, kind: ExerciseKind, state: Drill | Mock, now: datetime) -> None:
    """And put it in front."""
    await set_aside(tx, learner_id)
    fields = {"state": to_json(state), "active_at": now, "is_in_front": True}
    statement = upsert(tx, open_exercises).values(learner_id=learner_id, kind=kind, **fields)
    await tx.execute(statement.on_conflict_do_update(index_elements=["learner_id", "kind"], set_=fields))


async def set_aside(tx: Tx, learner_id: int) -> None:
    await tx.execute(update(open_exercises).where(_open.learner_id == learner_id).values(is_in_front=False))


async def remove(tx: Tx, learner_id: int, kind: ExerciseKind) -> None:
    await tx.execute(delete(open_exercises).where(_open.learner_id == learner_id, _open.kind == kind))


async def prune(tx: Tx, before: datetime) -> None:
    await tx.execute(delete(open_exercises).where(_open.active_at < before))


async def add_results(tx: Tx, learner_id: int, results: Iterable[ExerciseResult]) -> None:
    if rows := [{"learner_id": learner_id, **asdict(result)} for result in results]:
        await tx.execute(insert(exercise_results), rows)


async def results_since(tx: Tx, learner_id: int, first: date = date.min) -> list[ExerciseResult]:
    """Oldest first."""
    query = select(exercise_results).where(_result.learner_id == learner_id, _result.day >= first)
    return [decode(ExerciseResult, row._asdict()) for row in await tx.execute(query.order_by(_result.at, _result.id))]


async def days_since(tx: Tx, learner_id: int, first: date) -> set[date]:
    query = select(_result.day).where(_result.learner_id == learner_id, _result.day >= first).distinct()
    return set(await tx.scalars(query))
