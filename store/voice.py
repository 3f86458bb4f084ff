"""How each voice note was spoken, and whether the learner wants to hear replies."""

from dataclasses import asdict
from datetime import datetime

from sqlalchemy import bindparam, delete, func, insert, select

from domain.voice import Fluency, VoiceNote, VoiceReplies
from store.codec import decode
from store.database import Tx, upsert
from store.tables.voice import voice_notes, voice_preferences

_REPLIES = select(voice_preferences.c.replies).where(voice_preferences.c.learner_id == bindparam("learner"))


async def add(tx: Tx, learner_id: int, note: VoiceNote, message_id: int | None = None) -> int:
    fields = {"learner_id": learner_id, "message_id": message_id, "at": note.at, **asdict(note.fluency)}
    note_id: int = (await tx.execute(insert(voice_notes).values(fields).returning(voice_notes.c.id))).scalar_one()
    return note_id


async def remove(tx: Tx, learner_id: int, message_id: int) -> None:
    await tx.execute(
        delete(voice_notes).where(voice_notes.c.learner_id == learner_id, voice_notes.c.message_id == message_id)
    )


async def recent(tx: Tx, learner_id: int, limit: int | None) -> list[VoiceNote]:
    """Newest first."""
    query = select(voice_notes).where(voice_notes.c.learner_id == learner_id)
    rows = await tx.execute(query.order_by(voice_notes.c.at.desc(), voice_notes.c.id.desc()).limit(limit))
    return [VoiceNote(row.at, decode(Fluency, row._asdict())) for row in rows]


async def seconds_since(tx: Tx, learner_id: int, start: datetime) -> float:
    total = select(func.sum(voice_notes.c.seconds))
    return await tx.scalar(total.where(voice_notes.c.learner_id == learner_id, voice_notes.c.at >= start)) or 0.0


async def replies(tx: Tx, learner_id: int) -> VoiceReplies | None:
    chosen = await tx.scalar(_REPLIES, {"learner": learner_id})
    return VoiceReplies(chosen) if chosen else None


async def set_replies(tx: Tx, learner_id: int, chosen: VoiceReplies) -> None:
    statement = upsert(tx, voice_preferences).values(learner_id=learner_id, replies=chosen)
    await tx.execute(statement.on_conflict_do_update(index_elements=["learner_id"], set_={"replies": chosen}))
