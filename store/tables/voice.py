"""Voice notes and the exercises for ear and mouth. No sound is kept."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Date, Float, Index, Integer, Table, Text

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

open_exercises = Table(
    "open_exercises",
    metadata,
    owner(primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("active_at", Moment, nullable=False),
    Column("is_in_front", Boolean, nullable=False),
    Column("state", JSON, nullable=False),
)

exercise_results = Table(
    "exercise_results",
    metadata,
    Column("id", RowId, primary_key=True),
    owner(),
    Column("kind", Text, nullable=False),
    Column("at", Moment, nullable=False),
    Column("day", Date, nullable=False),
    Column("sentence", Text, nullable=False),
    Column("score", Integer, nullable=False),
    Index("exercise_results_by_day", "learner_id", "day"),
)
