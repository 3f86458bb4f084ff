"""Speaking sessions, and their earlier states."""

from collections.abc import Sequence

from sqlalchemy import delete, insert, select

from domain.speaking import Amendment, SpeakingSession
from store.codec import decode, to_json
from store.database import Tx
from store.tables.speaking import speaking_amendments, speaking_sessions

_session, _amendment = speaking_sessions.c, speaking_amendments.c


async def everything(tx: Tx, learner_id: int) -> list[SpeakingSession]:
    query = select(_session.content).where(_session.learner_id == learner_id).order_by(_session.number)
    return [decode(SpeakingSession, content) for content in await tx.scalars(query)]


async def replace_from(tx: Tx, learner_id: int, number: int, sessions: Sequence[SpeakingSession]) -> None:
    """`sessions` take the place of that one and all after it."""
    await tx.execute(delete(speaking_sessions).where(_session.learner_id == learner_id, _session.number >= number))
    if sessions:
        rows = [{"learner_id": learner_id, "number": one.number, "content": to_json(one)} for one in sessions]
        await tx.execute(insert(speaking_sessions), rows)


async def add_amendment(tx: Tx, learner_id: int, before: SpeakingSession, *, was_removal: bool) -> int:
    row = insert(speaking_amendments).values(learner_id=learner_id, before=to_json(before), was_removal=was_removal)
    amendment_id: int = (await tx.execute(row.returning(_amendment.id))).scalar_one()
    return amendment_id


async def last_amendment(tx: Tx, learner_id: int) -> Amendment | None:
    query = select(speaking_amendments).where(_amendment.learner_id == learner_id)
    row = (await tx.execute(query.order_by(_amendment.id.desc()).limit(1))).first()
    return decode(Amendment, row._asdict()) if row else None


async def has_amendment(tx: Tx, learner_id: int, amendment_id: int) -> bool:
    query = select(_amendment.id).where(_amendment.learner_id == learner_id, _amendment.id == amendment_id)
    return await tx.scalar(query) is not None


async def remove_amendment(tx: Tx, amendment_id: int) -> None:
    await tx.execute(delete(speaking_amendments).where(_amendment.id == amendment_id))
