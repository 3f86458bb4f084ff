"""Speaking sessions."""

from sqlalchemy import JSON, Boolean, Column, Index, Integer, Table, Text

from store.columns import Moment, RowId
from store.tables.base import metadata, owner

speaking_sessions = Table(
    "speaking_sessions",
    metadata,
    owner(primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("content", JSON, nullable=False),
)

# The earlier state of each session that was changed. Undo takes the last row.
speaking_amendments = Table(
    "speaking_amendments",
    metadata,
    Column("id", RowId, primary_key=True),
    owner(),
    Column("before", JSON, nullable=False),
    Column("was_removal", Boolean, nullable=False),
    Index("speaking_amendments_by_learner", "learner_id", "id"),
    sqlite_autoincrement=True,  # an old undo button must never name a new row
)

# A report that is not yet whole, or not yet right.
speaking_drafts = Table(
    "speaking_drafts",
    metadata,
    owner(primary_key=True),
    Column("text", Text, nullable=False),
    Column("held_at", Moment, nullable=False),
)

speaking_preferences = Table(
    "speaking_preferences",
    metadata,
    owner(primary_key=True),
    Column("style", Text, nullable=False),
    Column("topics", Text, nullable=False),
    Column("in_english", Boolean, nullable=False),
)
