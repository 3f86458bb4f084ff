"""What the admin is shown of the whole bot: counts, and nobody's text."""

from datetime import date, datetime

from sqlalchemy import ColumnElement, Table, delete, func, or_, select

from store.database import Tx, upsert
from store.tables import endpoint_calls, events, learners, reviews, withdrawals
from store.tables.operations import endpoint_failures


async def learner_count(tx: Tx, active_since: datetime | None = None) -> int:
    """Active is having practised or reviewed."""
    query = select(func.count()).select_from(learners)
    if active_since:
        query = query.where(or_(*(_latest_in(table) >= active_since for table in (events, reviews))))
    return await tx.scalar(query) or 0


async def endpoint_call_count(tx: Tx, day: date) -> int:
    return await tx.scalar(select(func.sum(endpoint_calls.c.calls)).where(endpoint_calls.c.day == day)) or 0


async def add_failure(tx: Tx, day: date, kind: str) -> None:
    first = upsert(tx, endpoint_failures).values(day=day, kind=kind, failures=1)
    one_more = {"failures": endpoint_failures.c.failures + 1}
    await tx.execute(first.on_conflict_do_update(index_elements=endpoint_failures.primary_key, set_=one_more))


async def failures(tx: Tx, day: date) -> dict[str, int]:
    """By kind, commonest first."""
    columns = endpoint_failures.c
    query = select(columns.kind, columns.failures).where(columns.day == day).order_by(columns.failures.desc())
    return {row.kind: row.failures for row in await tx.execute(query)}


async def prune_failures(tx: Tx, before: date) -> None:
    await tx.execute(delete(endpoint_failures).where(endpoint_failures.c.day < before))


async def latest_corrections(tx: Tx, limit: int) -> list[tuple[frozenset[str], bool]]:
    """The patterns of each, and whether it was disputed."""
    query = (
        select(events.c.findings, withdrawals.c.event_id)
        .outerjoin(withdrawals)
        .where(events.c.correction.is_not(None))
        .order_by(events.c.id.desc())
    )
    return [
        (frozenset(finding["pattern"] for finding in findings), withdrawn is not None)
        for findings, withdrawn in await tx.execute(query.limit(limit))
        if findings
    ]


def _latest_in(table: Table) -> ColumnElement[datetime]:
    newest_first = select(table.c.created_at).where(table.c.learner_id == learners.c.id).order_by(table.c.id.desc())
    return newest_first.limit(1).scalar_subquery()
