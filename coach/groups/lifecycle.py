"""A group's arrival, settings, move to a supergroup, and end."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from coach.groups.schedule import next_daily_at
from coach.groups.talk import HISTORY_LASTS
from domain.groups import Group
from store import group_exchanges, group_members, group_rounds, groups
from store.database import Database, Tx

_KEPT_AFTER_REMOVAL = timedelta(days=30)  # turning privacy mode off means taking the bot out and adding it again
_ROUNDS_KEPT = timedelta(days=90)


async def group_in(database: Database, chat_id: int) -> Group | None:
    async with database.read() as tx:
        return await groups.of_chat(tx, chat_id)


async def enter(database: Database, fresh: Group, now: datetime, *, seen_at: datetime | None = None) -> Group:
    """The group of that chat, made if it is new. Word of it from before our removal does not bring us back."""
    group = await group_in(database, fresh.chat_id)
    is_back = group and group.removed_at and (seen_at is None or seen_at > group.removed_at)
    if group and group.title == fresh.title and not is_back:
        return group
    async with database.write() as tx:
        group = await groups.of_chat(tx, fresh.chat_id) or await groups.add_if_new(tx, fresh)
        return await _change(tx, group, now, title=fresh.title, **({"removed_at": None} if is_back else {}))


async def change(database: Database, group_id: int, now: datetime, **settings: Any) -> Group:
    async with database.write() as tx:
        return await _change(tx, await groups.change(tx, group_id, **settings), now, **settings)


async def move(database: Database, old_chat_id: int, new_chat_id: int) -> None:
    """Telegram says so up to three times, and may have spoken from the new chat first."""
    async with database.write() as tx:
        group, newcomer = await groups.of_chat(tx, old_chat_id), await groups.of_chat(tx, new_chat_id)
        if group is None or group.chat_id == new_chat_id:
            return
        if newcomer:
            for member in await group_members.everyone(tx, newcomer.id):
                await group_members.add_or_rename(tx, group.id, member)
            await groups.remove(tx, newcomer.id)
        await groups.change(tx, group.id, chat_id=new_chat_id, former_chat_id=old_chat_id)


async def note_removed(database: Database, chat_id: int, now: datetime) -> None:
    async with database.write() as tx:
        group = await groups.of_chat(tx, chat_id)
        if group and group.chat_id == chat_id:  # leaving the shell of a group that has moved is no removal
            await _change(tx, group, now, removed_at=now)
            await group_rounds.end_all(tx, group.id)


async def tidy(database: Database, now: datetime) -> None:
    async with database.write() as tx:
        await groups.prune(tx, now - _KEPT_AFTER_REMOVAL)
        await group_rounds.prune(tx, now - _ROUNDS_KEPT)
        await group_exchanges.prune(tx, now - HISTORY_LASTS)


async def _change(tx: Tx, group: Group, now: datetime, **fields: Any) -> Group:
    if fields.keys() & {"daily_time", "timezone", "removed_at"}:
        fields["daily_next_at"] = next_daily_at(replace(group, **fields), now)
    return await groups.change(tx, group.id, **fields)
