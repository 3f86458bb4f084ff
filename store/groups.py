"""Groups and their settings."""

from dataclasses import asdict
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, delete, select, true, update

from domain.groups import Group
from store.codec import decode
from store.database import Tx, upsert
from store.tables.groups import group_members, study_groups

_row = study_groups.c


async def of_chat(tx: Tx, chat_id: int) -> Group | None:
    """By the id that the chat has, or had before it became a supergroup."""
    return next(iter(await _load(tx, (_row.chat_id == chat_id) | (_row.former_chat_id == chat_id))), None)


async def find(tx: Tx, group_id: int) -> Group | None:
    return next(iter(await _load(tx, _row.id == group_id)), None)


async def of_learner(tx: Tx, learner_id: int) -> list[Group]:
    theirs = select(group_members.c.group_id).where(group_members.c.learner_id == learner_id)
    return await _load(tx, _row.id.in_(theirs))


async def with_daily_due(tx: Tx, now: datetime) -> list[Group]:
    return await _load(tx, _row.daily_next_at <= now)


async def with_daily_after(tx: Tx, moment: datetime) -> list[Group]:
    return await _load(tx, (_row.daily_next_at > moment) | (_row.daily_last_slot > moment))


async def everything(tx: Tx) -> list[Group]:
    return await _load(tx, true())


async def add_if_new(tx: Tx, group: Group) -> Group:
    row = asdict(group)
    del row["id"]
    await tx.execute(upsert(tx, study_groups).values(row).on_conflict_do_nothing())
    (stored,) = await _load(tx, _row.chat_id == group.chat_id)
    return stored


async def change(tx: Tx, group_id: int, **fields: Any) -> Group:
    statement = update(study_groups).where(_row.id == group_id).values(fields).returning(study_groups)
    return decode(Group, (await tx.execute(statement)).one()._asdict())


async def remove(tx: Tx, group_id: int) -> None:
    await tx.execute(delete(study_groups).where(_row.id == group_id))


async def prune(tx: Tx, removed_before: datetime) -> None:
    await tx.execute(delete(study_groups).where(_row.removed_at < removed_before))


async def _load(tx: Tx, condition: ColumnElement[bool]) -> list[Group]:
    rows = await tx.execute(select(study_groups).where(condition))
    return sorted((decode(Group, row._asdict()) for row in rows), key=lambda group: group.id)
