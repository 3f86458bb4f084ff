"""Voice notes. Neither the sound nor its words are kept here."""

from sqlalchemy import BigInteger, Column, Float, Index, Integer, Table, Text

from store.columns import Moment, RowId
from store.tables.base import metadata, owner

voice_notes = Table(
    "voice_notes",
    metadata,
    Column("id", RowId, primary_key=True),
    owner(),
    Column("message_id", BigInteger),  # none for an imported one
    Column("at", Moment, nullable=False),
    Column("words", Integer, nullable=False),
    Column("seconds", Float, nullable=False),
    Column("pauses", Integer, nullable=False),
    Column("pause_seconds", Float, nullable=False),
    Index("voice_notes_by_time", "learner_id", "at"),
)

voice_preferences = Table(
    "voice_preferences",
    metadata,
    owner(primary_key=True),
    Column("replies", Text, nullable=False),
)
