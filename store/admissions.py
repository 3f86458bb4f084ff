"""The standing of people and groups at the door, and who holds each listed @name."""

from dataclasses import asdict
from typing import Any

from sqlalchemy import ColumnElement, bindparam, select, update

from domain.access import Admission, Standing, fingerprint
from store.codec import decode
from store.database import Tx, upsert
from store.tables.access import admissions, name_holders

_row = admissions.c
_BY_FINGERPRINT = select(admissions).where(_row.fingerprint == bindparam("key"))


async def find(tx: Tx, key: int) -> Admission | None:
    """By fingerprint."""
    row = (await tx.execute(_BY_FINGERPRINT, {"key": key})).first()
    return decode(Admission, row._asdict()) if row else None


async def of(tx: Tx, chat_id: int) -> Admission | None:
    return await find(tx, fingerprint(chat_id))


async def everyone(tx: Tx) -> list[Admission]:
    return await _load(tx)


async def owners(tx: Tx) -> list[Admission]:
    return await _load(tx, _row.standing == Standing.OWNER)


async def invited_groups(tx: Tx) -> list[int]:
    return list(await tx.scalars(select(_row.chat_id).where(_row.standing == Standing.INVITED, _row.chat_id < 0)))


async def add_if_new(tx: Tx, admission: Admission) -> None:
    await tx.execute(upsert(tx, admissions).values(asdict(admission)).on_conflict_do_nothing())


async def save(tx: Tx, admission: Admission) -> None:
    fields = asdict(admission)
    statement = upsert(tx, admissions).values(fields)
    await tx.execute(statement.on_conflict_do_update(index_elements=admissions.primary_key, set_=fields))


async def change(tx: Tx, key: int, **fields: Any) -> None:
    await tx.execute(update(admissions).where(_row.fingerprint == key).values(fields))


async def name_holders_by_name(tx: Tx) -> dict[int, int]:
    """Both sides are fingerprints."""
    return {row.name: row.holder for row in await tx.execute(select(name_holders))}


async def tie_name(tx: Tx, name: int, holder: int) -> None:
    """Give a name to its first holder, both as fingerprints."""
    await tx.execute(upsert(tx, name_holders).values(name=name, holder=holder).on_conflict_do_nothing())


async def _load(tx: Tx, *conditions: ColumnElement[bool]) -> list[Admission]:
    return [decode(Admission, row._asdict()) for row in await tx.execute(select(admissions).where(*conditions))]
