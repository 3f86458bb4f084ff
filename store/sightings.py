"""The evidence behind the mistake bank."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import asdict
from datetime import date, datetime
from typing import Any

from sqlalchemy import ColumnElement, Select, and_, case, delete, func, insert, select, update

from domain.mistakes import Evidence, Origin, SessionTally, Sighting
from store.codec import decode
from store.database import Tx
from store.tables.progress import sightings

_row = sightings.c
_is_retest = and_(_row.origin == Origin.REVIEW, _row.ref.is_(None), _row.wrong == "")


async def add(tx: Tx, learner_id: int, found: Sequence[Sighting]) -> None:
    if found:
        await tx.execute(insert(sightings), [asdict(one) | {"learner_id": learner_id} for one in found])


async def remove(tx: Tx, learner_id: int, origin: Origin, ref: int | None = None) -> set[str]:
    """Those of one event or review, or without `ref` all of that origin. Gives their patterns."""
    statement = delete(sightings).where(_row.learner_id == learner_id, _row.origin == origin)
    statement = statement if ref is None else statement.where(_row.ref == ref)
    return set(await tx.scalars(statement.returning(_row.pattern)))


async def remove_retest(tx: Tx, learner_id: int, pattern: str, at: datetime) -> None:
    these = (_row.learner_id == learner_id, _row.pattern == pattern, _row.at == at, _is_retest)
    await tx.execute(delete(sightings).where(_row.id == select(func.max(_row.id)).where(*these).scalar_subquery()))


async def remove_example(tx: Tx, learner_id: int, origin: Origin, wrong: str, reason: str) -> None:
    these = (_row.learner_id == learner_id, _row.origin == origin, _row.wrong == wrong, _row.reason == reason)
    await tx.execute(delete(sightings).where(*these))


async def doubt_correction(tx: Tx, learner_id: int, origin: Origin, right: str) -> None:
    """It holds an edit that the learner has disputed."""
    these = (_row.learner_id == learner_id, _row.origin == origin, _row.right == right)
    await tx.execute(update(sightings).where(*these).values(complete=False))


async def retests_by_day(tx: Tx, learner_id: int, first: date) -> Counter[date]:
    return Counter(
        await tx.scalars(select(_row.day).where(_row.learner_id == learner_id, _is_retest, _row.day >= first))
    )


async def has_own_mistake(tx: Tx, learner_id: int, pattern: str) -> bool:
    """One that was not made in a re-test."""
    these = (_row.learner_id == learner_id, _row.pattern == pattern, _row.evidence == Evidence.MISTAKE, ~_is_retest)
    return await tx.scalar(select(_row.id).where(*these).limit(1)) is not None


async def tallies(tx: Tx, learner_id: int, pattern: str) -> list[SessionTally]:
    """Oldest first."""

    def last(evidence: Evidence) -> ColumnElement[Any]:
        return func.max(case((_row.evidence == evidence, _row.at)))

    query = select(
        func.max(_row.day),
        func.min(_row.at),
        func.count(case((_row.evidence == Evidence.MISTAKE, 1))),
        last(Evidence.MISTAKE),
        last(Evidence.PASSED),
        func.count(case((_row.evidence == Evidence.CLEAN, 1))) > 0,
    )
    query = query.where(_row.learner_id == learner_id, _row.pattern == pattern, _row.evidence != Evidence.CARRIED)
    rows = await tx.execute(query.group_by(_row.session).order_by(func.min(_row.at)))
    return [SessionTally(*row) for row in rows]


async def latest(tx: Tx, learner_id: int, pattern: str, evidence: Evidence, limit: int) -> list[Sighting]:
    """Newest first."""
    query = _of(learner_id).where(_row.pattern == pattern, _row.evidence == evidence)
    return await _load(tx, query.order_by(_row.at.desc()).limit(limit))


async def retest_counts(tx: Tx, learner_id: int, pattern: str) -> tuple[int, int]:
    """Passed, and failed."""
    these = (_row.learner_id == learner_id, _is_retest, _row.pattern == pattern)
    counts = Counter(await tx.scalars(select(_row.evidence).where(*these)))
    return counts[Evidence.PASSED], counts[Evidence.MISTAKE]


async def examples(tx: Tx, learner_id: int, pattern: str, limit: int) -> list[Sighting]:
    """The learner's own words, newest first."""
    query = _of(learner_id).where(_row.pattern == pattern, _row.evidence == Evidence.MISTAKE, _row.wrong != "")
    return await _load(tx, query.order_by(_row.at.desc(), _row.id.desc()).limit(limit))


async def unjudged(tx: Tx, learner_id: int, of_each_pattern: int, limit: int) -> list[str]:
    """Corrections not known to be complete or incomplete, among each pattern's newest examples. The newest first."""
    place = func.row_number().over(partition_by=_row.pattern, order_by=(_row.at.desc(), _row.id.desc())).label("place")
    theirs = (_row.learner_id == learner_id, _row.evidence == Evidence.MISTAKE, _row.wrong != "")
    ranked = select(_row.right, _row.complete, place).where(*theirs).subquery()
    query = select(ranked.c.right).where(ranked.c.complete.is_(None), ranked.c.place <= of_each_pattern)
    return list(dict.fromkeys(await tx.scalars(query.order_by(ranked.c.place).limit(limit))))


async def judge(tx: Tx, learner_id: int, right: str, *, complete: bool) -> None:
    these = (_row.learner_id == learner_id, _row.right == right, _row.complete.is_(None))
    await tx.execute(update(sightings).where(*these).values(complete=complete))


async def in_sessions(
    tx: Tx, learner_id: int, patterns: Collection[str], sessions: Collection[str]
) -> list[tuple[str, str]]:
    """The pattern and the evidence of each."""
    these = (_row.learner_id == learner_id, _row.pattern.in_(patterns), _row.session.in_(sessions))
    return [
        (pattern, evidence) for pattern, evidence in await tx.execute(select(_row.pattern, _row.evidence).where(*these))
    ]


async def everything(tx: Tx, learner_id: int) -> list[Sighting]:
    return await _load(tx, _of(learner_id).order_by(_row.at, _row.id))


def _of(learner_id: int) -> Select[*tuple[Any, ...]]:
    return select(sightings).where(_row.learner_id == learner_id)


async def _load(tx: Tx, query: Select[*tuple[Any, ...]]) -> list[Sighting]:
    return [decode(Sighting, row._asdict()) for row in await tx.execute(query)]
