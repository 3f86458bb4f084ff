"""Who has taken part in a group, and what they agreed to."""

from dataclasses import asdict
from datetime import date, datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, delete, func, select, update

from domain.groups import Member, Mode
from store.codec import decode
from store.database import Tx, upsert
from store.tables import events, reviews
from store.tables.groups import group_members, group_votes, study_groups
from store.tables.progress import mistakes

_row = group_members.c


async def find(tx: Tx, group_id: int, learner_id: int) -> Member | None:
    row = (await tx.execute(select(group_members).where(_is(group_id, learner_id)))).first()
    return decode(Member, row._asdict()) if row else None


async def in_coached_chat(tx: Tx, chat_id: int, learner_id: int) -> Member | None:
    """One query, since the door asks it of every message."""
    query = select(group_members).join(study_groups).where(_row.learner_id == learner_id)
    row = (await tx.execute(query.where(study_groups.c.chat_id == chat_id, study_groups.c.mode == Mode.COACH))).first()
    return decode(Member, row._asdict()) if row else None


async def everyone(tx: Tx, group_id: int) -> list[Member]:
    rows = await tx.execute(select(group_members).where(_row.group_id == group_id).order_by(_row.name))
    return [decode(Member, row._asdict()) for row in rows]


async def add_or_rename(tx: Tx, group_id: int, member: Member) -> None:
    statement = upsert(tx, group_members).values(group_id=group_id, **asdict(member))
    await tx.execute(
        statement.on_conflict_do_update(index_elements=["group_id", "learner_id"], set_={"name": member.name})
    )


async def change(tx: Tx, group_id: int, learner_id: int, **fields: Any) -> None:
    await tx.execute(update(group_members).where(_is(group_id, learner_id)).values(fields))


async def note_corrected(tx: Tx, group_id: int, learner_id: int, now: datetime, rest: timedelta) -> bool:
    """False if their last correction is more recent than `rest`."""
    has_rested = _row.corrected_at.is_(None) | (_row.corrected_at <= now - rest)
    statement = update(group_members).where(_is(group_id, learner_id), has_rested).values(corrected_at=now)
    return (await tx.execute(statement)).rowcount == 1


async def remove(tx: Tx, group_id: int, learner_id: int) -> None:
    await tx.execute(delete(group_members).where(_is(group_id, learner_id)))


async def count(tx: Tx, group_id: int) -> int:
    return await tx.scalar(select(func.count()).where(_row.group_id == group_id)) or 0


async def shared_patterns(tx: Tx, group_id: int, fewest_members: int) -> dict[str, int]:
    """How many members have each unresolved pattern. Neither who they are nor what they wrote is read."""
    query = (
        select(mistakes.c.pattern, func.count())
        .join(group_members, _row.learner_id == mistakes.c.learner_id)
        .where(_row.group_id == group_id, mistakes.c.due.is_not(None))
        .group_by(mistakes.c.pattern)
        .having(func.count() >= fewest_members)
        .order_by(mistakes.c.pattern)
    )
    return dict((await tx.execute(query)).all())


async def study_times(tx: Tx, learner_id: int, since: datetime) -> tuple[set[date], set[datetime]]:
    """The days with a review, and the moments of practice messages and poll answers."""
    reviewed = select(reviews.c.day).where(reviews.c.learner_id == learner_id, reviews.c.created_at >= since)
    moments: set[datetime] = set()
    for table in (events, group_votes):
        query = select(table.c.created_at).where(table.c.learner_id == learner_id, table.c.created_at >= since)
        moments.update(await tx.scalars(query))
    return set(await tx.scalars(reviewed.distinct())), moments


def _is(group_id: int, learner_id: int) -> ColumnElement[bool]:
    return (_row.group_id == group_id) & (_row.learner_id == learner_id)
