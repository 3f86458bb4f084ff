"""Invitations that have not expired or been used up."""

from dataclasses import asdict
from datetime import datetime

from sqlalchemy import delete, insert, select, update

from domain.access import Invitation, Standing
from store.codec import decode
from store.database import Tx
from store.tables.access import invitations

_row = invitations.c


async def add(tx: Tx, invitation: Invitation) -> None:
    await tx.execute(insert(invitations).values(asdict(invitation)))


async def find(tx: Tx, code_hash: str, now: datetime) -> Invitation | None:
    query = select(invitations).where(_row.code_hash == code_hash, _row.places > 0, _row.expires_at > now)
    row = (await tx.execute(query)).first()
    return decode(Invitation, row._asdict()) if row else None


async def everything(tx: Tx) -> list[Invitation]:
    return [decode(Invitation, row._asdict()) for row in await tx.execute(select(invitations))]


async def take_place(tx: Tx, code_hash: str) -> bool:
    """False if none is left."""
    statement = update(invitations).where(_row.code_hash == code_hash, _row.places > 0).values(places=_row.places - 1)
    return (await tx.execute(statement)).rowcount == 1


async def remove_all(tx: Tx, *standings: Standing) -> None:
    await tx.execute(delete(invitations).where(_row.standing.in_(standings)))


async def prune(tx: Tx, now: datetime) -> None:
    await tx.execute(delete(invitations).where((_row.expires_at <= now) | (_row.places == 0)))
