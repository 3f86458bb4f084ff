"""Members' answers to a group's polls."""

from datetime import datetime

from sqlalchemy import ColumnElement, case, func, select

from domain.groups import Tally, Vote
from store.database import Tx, upsert
from store.tables.groups import group_members, group_polls, group_rounds, group_votes

_row, _member = group_votes.c, group_members.c
_WITH_ROUNDS = group_votes.join(group_polls).join(group_rounds)


async def add(tx: Tx, poll_id: str, learner_id: int, is_right: bool, now: datetime) -> bool:
    """False if they have answered this poll before."""
    row = upsert(tx, group_votes).values(poll_id=poll_id, learner_id=learner_id, created_at=now, is_right=is_right)
    return (await tx.execute(row.on_conflict_do_nothing())).rowcount == 1


async def in_round(tx: Tx, round_id: int) -> list[Vote]:
    return await _votes(tx, group_rounds.c.id == round_id)


async def since(tx: Tx, group_id: int, moment: datetime) -> list[Vote]:
    return await _votes(tx, _since(group_id, moment))


async def tallies_in_round(tx: Tx, round_id: int) -> list[Tally]:
    return await _tallies(tx, group_rounds.c.id == round_id)


async def tallies_since(tx: Tx, group_id: int, moment: datetime) -> list[Tally]:
    return await _tallies(tx, _since(group_id, moment))


async def of_learner(tx: Tx, group_id: int, learner_id: int) -> list[tuple[datetime, bool]]:
    query = select(_row.created_at, _row.is_right).select_from(_WITH_ROUNDS).order_by(_row.created_at)
    rows = await tx.execute(query.where(group_rounds.c.group_id == group_id, _row.learner_id == learner_id))
    return [(at, is_right) for at, is_right in rows]


def _since(group_id: int, moment: datetime) -> ColumnElement[bool]:
    return (group_rounds.c.group_id == group_id) & (_row.created_at >= moment)


async def _votes(tx: Tx, condition: ColumnElement[bool]) -> list[Vote]:
    query = select(_row.learner_id, group_rounds.c.id, group_polls.c.number, _row.is_right).select_from(_WITH_ROUNDS)
    return [Vote(*row) for row in await tx.execute(query.where(condition))]


async def _tallies(tx: Tx, condition: ColumnElement[bool]) -> list[Tally]:
    """Of those who are still members, the most right answers first."""
    right, last_at = func.count(case((_row.is_right, 1))), func.max(_row.created_at)
    is_voter = (_member.group_id == group_rounds.c.group_id) & (_member.learner_id == _row.learner_id)
    query = (
        select(_member.learner_id, _member.name, right, func.count(), last_at)
        .select_from(_WITH_ROUNDS.join(group_members, is_voter))
        .where(condition)
        .group_by(_member.learner_id, _member.name)
        .order_by(right.desc(), last_at, _member.learner_id)
    )
    return [Tally(*row) for row in await tx.execute(query)]
