"""The mistake bank, active vocabulary and daily totals."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Date, ForeignKey, Index, Integer, Table, Text, true

from store.columns import Moment, RowId
from store.tables.base import metadata, owner

sightings = Table(
    "sightings",
    metadata,
    Column("id", RowId, primary_key=True),
    owner(),
    Column("pattern", Text, nullable=False),
    Column("evidence", Text, nullable=False),
    Column("origin", Text, nullable=False),
    Column("session", Text, nullable=False),
    Column("at", Moment, nullable=False),
    Column("day", Date, nullable=False),
    Column("wrong", Text, nullable=False),
    Column("right", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("ref", BigInteger),
    Column("box", Integer),
    Column("due", Date),
    Column("complete", Boolean, server_default=true()),
    Index("sightings_by_session", "learner_id", "pattern", "session", "evidence", "at", "day"),
    Index("sightings_by_evidence", "learner_id", "pattern", "evidence", "at"),
    Index("sightings_by_origin", "learner_id", "origin", "ref"),
)

# Derived from `sightings`.
mistakes = Table(
    "mistakes",
    metadata,
    owner(primary_key=True),
    Column("pattern", Text, primary_key=True),
    Column("title", Text, nullable=False),
    Column("occurrences", Integer, nullable=False),
    Column("sessions", Integer, nullable=False),
    Column("first_seen", Date, nullable=False),
    Column("last_seen", Date, nullable=False),
    Column("is_recurring", Boolean, nullable=False),
    Column("clean_streak", Integer, nullable=False),
    Column("box", Integer, nullable=False),
    Column("due", Date),
)

# What each first attempt shows of the learner's level.
samples = Table(
    "samples",
    metadata,
    Column("event_id", RowId, ForeignKey("events.id", ondelete="CASCADE"), primary_key=True),
    owner(),
    Column("created_at", Moment, nullable=False),
    Column("day", Date, nullable=False),
    Column("is_faulty", Boolean, nullable=False),
    Column("content", JSON),
    Index("samples_by_learner", "learner_id", "created_at"),
)

# This table and the next are derived from `events`, so that no report reads them all.
active_words = Table(
    "active_words",
    metadata,
    owner(primary_key=True),
    Column("lemma", Text, primary_key=True),
    Column("uses", Integer, nullable=False),
    Column("first_day", Date, nullable=False),
    Index("active_words_by_day", "learner_id", "first_day"),
)

study_days = Table(
    "study_days",
    metadata,
    owner(primary_key=True),
    Column("day", Date, primary_key=True),
    Column("messages", Integer, nullable=False),
    Column("totals", JSON, nullable=False),
)
