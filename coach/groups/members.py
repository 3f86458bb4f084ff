"""Taking part, joining and leaving."""

from datetime import datetime, timedelta

from coach.turn import Turn
from domain.groups import Group, Member
from store import group_members
from store.database import Database

COOL_DOWN = timedelta(minutes=3)
_LONGEST_NAME = 32


async def take_part(turn: Turn, group: Group, full_name: str) -> Member:
    name = " ".join(full_name.split())[:_LONGEST_NAME]
    member = await member_of(turn.database, group, turn.learner_id)
    if member is None or member.name != name:
        async with turn.database.write() as tx:
            await group_members.add_or_rename(tx, group.id, Member(turn.learner_id, name))
    return member or Member(turn.learner_id, name)


async def member_of(database: Database, group: Group, learner_id: int) -> Member | None:
    async with database.read() as tx:
        return await group_members.find(tx, group.id, learner_id)


async def join(turn: Turn, group: Group) -> None:
    async with turn.database.write() as tx:
        await group_members.change(tx, group.id, turn.learner_id, has_joined=True)


async def leave(turn: Turn, group: Group) -> None:
    async with turn.database.write() as tx:
        await group_members.change(tx, group.id, turn.learner_id, has_joined=False, shares_progress=False)


async def share_progress(turn: Turn, group: Group, *, agrees: bool) -> bool:
    """False for someone who has not joined."""
    async with turn.database.write() as tx:
        member = await group_members.find(tx, group.id, turn.learner_id)
        if member and member.has_joined:
            await group_members.change(tx, group.id, turn.learner_id, shares_progress=agrees)
    return bool(member and member.has_joined)


async def note_gone(database: Database, group: Group, learner_id: int) -> None:
    """They left the chat, and what they had agreed to goes with them."""
    async with database.write() as tx:
        await group_members.remove(tx, group.id, learner_id)


async def is_coached(database: Database, chat_id: int, learner_id: int, now: datetime) -> bool:
    """Whether what they say to others is to be checked just now."""
    async with database.read() as tx:
        member = await group_members.in_coached_chat(tx, chat_id, learner_id)
    return bool(member and member.has_joined and not (member.corrected_at and now - member.corrected_at < COOL_DOWN))
