"""A group's quiz rounds, and the polls that they sent."""

from dataclasses import asdict, replace
from datetime import datetime
from typing import Any

from sqlalchemy import Select, delete, insert, select, update

from domain.groups import GroupRound, SentPoll
from store.codec import decode, to_json
from store.database import Tx
from store.tables.groups import group_polls, group_rounds, study_groups

_row = group_rounds.c


async def add(tx: Tx, round_: GroupRound) -> GroupRound:
    row = asdict(round_) | {"questions": [to_json(question) for question in round_.questions]}
    del row["id"]
    return replace(round_, id=(await tx.execute(insert(group_rounds).values(row).returning(_row.id))).scalar_one())


async def find(tx: Tx, round_id: int) -> GroupRound | None:
    return next(iter(await _load(tx, select(group_rounds).where(_row.id == round_id))), None)


async def running(tx: Tx, group_id: int) -> GroupRound | None:
    """The daily question stays open for hours, and is in nobody's way."""
    query = select(group_rounds).where(_row.group_id == group_id, _row.next_at.is_not(None), ~_row.is_daily)
    return next(iter(await _load(tx, query)), None)


async def recent(tx: Tx, group_id: int, limit: int) -> list[GroupRound]:
    """Newest first."""
    return await _load(tx, select(group_rounds).where(_row.group_id == group_id).order_by(_row.id.desc()).limit(limit))


async def due(tx: Tx, now: datetime) -> list[int]:
    return list(await tx.scalars(select(_row.id).where(_row.next_at <= now)))


async def change(tx: Tx, round_id: int, **fields: Any) -> None:
    await tx.execute(update(group_rounds).where(_row.id == round_id).values(fields))


async def end_all(tx: Tx, group_id: int) -> None:
    await tx.execute(update(group_rounds).where(_row.group_id == group_id).values(next_at=None))


async def end_after(tx: Tx, moment: datetime) -> None:
    await tx.execute(update(group_rounds).where(_row.next_at > moment).values(next_at=None))


async def prune(tx: Tx, before: datetime) -> None:
    await tx.execute(delete(group_rounds).where(_row.started_at < before))


async def add_poll(tx: Tx, poll: SentPoll) -> None:
    await tx.execute(insert(group_polls).values(asdict(poll)))


async def find_poll(tx: Tx, poll_id: str) -> SentPoll | None:
    return await _poll(tx, select(group_polls).where(group_polls.c.id == poll_id))


async def last_poll(tx: Tx, round_id: int) -> SentPoll | None:
    query = select(group_polls).where(group_polls.c.round_id == round_id)
    return await _poll(tx, query.order_by(group_polls.c.number.desc()))


async def chat_of_poll(tx: Tx, poll_id: str) -> int | None:
    query = select(study_groups.c.chat_id).select_from(group_polls.join(group_rounds).join(study_groups))
    chat_id: int | None = await tx.scalar(query.where(group_polls.c.id == poll_id))
    return chat_id


async def _load(tx: Tx, query: Select[*tuple[Any, ...]]) -> list[GroupRound]:
    return [decode(GroupRound, row._asdict()) for row in await tx.execute(query)]


async def _poll(tx: Tx, query: Select[*tuple[Any, ...]]) -> SentPoll | None:
    row = (await tx.execute(query.limit(1))).first()
    return decode(SentPoll, row._asdict()) if row else None
