"""Learners, their messages and the inbox."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Date, Float, ForeignKey, Index, Integer, Table, Text, false

from store.columns import Moment, RowId
from store.tables.base import metadata, owner


def _event(*, primary_key: bool = False) -> Column[int]:
    return Column("event_id", RowId, ForeignKey("events.id", ondelete="CASCADE"), primary_key=primary_key)


learners = Table(
    "learners",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("created_at", Moment, nullable=False),
    Column("timezone", Text, nullable=False),
    Column("strictness", Text, nullable=False),
    Column("band", Text, nullable=False),
    Column("band_is_fixed", Boolean, nullable=False),
    Column("band_held_since", Moment),
    Column("level_feedback", Text),
    Column("topic", Text),
    Column("history_from", BigInteger, nullable=False),
    Column("awaited_command", Text),
    Column("awaited_since", Moment),
    Column("scheduler", Text, nullable=False, server_default="fsrs"),
    Column("new_per_day", Integer, nullable=False, server_default="20"),
    Column("admitted_on", Date),
    Column("target_exam", Text),
    Column("reviews_by_ear", Boolean, nullable=False, server_default=false()),
    Column("estimate", Float),
    Column("digressed_at", Moment),
    Column("last_tap", Text),
    Column("last_tap_at", Moment),
    Column("editable_message_id", BigInteger),
    Column("band_floor", Text),
    Column("band_raised_at", Moment),
    Column("patterns_listed_on", Date),
    Column("desired_retention", Float, nullable=False, server_default="0.9"),
    Column("fsrs_weights", JSON, nullable=False, server_default="[]"),
    Column("fitted_through", BigInteger, nullable=False, server_default="0"),
    Column("backlog_since", Date),
    Column("backlog_per_day", Integer),
)

# Append-only, but for a null `complete`. Ids go into buttons, so SQLite must never use one twice.
events = Table(
    "events",
    metadata,
    Column("id", RowId, primary_key=True),
    owner(),
    Column("message_id", BigInteger, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("input", Text, nullable=False),
    Column("strictness", Text, nullable=False),
    Column("correction", Text),
    Column("natural_version", Text),
    Column("findings", JSON, nullable=False),
    Column("tolerated", JSON, nullable=False),
    Column("scores", JSON, nullable=False),
    Column("lemmas", JSON, nullable=False),
    Column("signals", JSON, nullable=False),
    Column("output_level", Text, nullable=False),
    Column("level_feedback", Text),
    Column("first_attempt", Boolean, nullable=False),
    Column("complete", Boolean),
    Index("events_by_learner", "learner_id", "id"),
    Index("events_by_message", "learner_id", "message_id"),
    sqlite_autoincrement=True,
)

withdrawals = Table(
    "withdrawals",
    metadata,
    _event(primary_key=True),
    Column("created_at", Moment, nullable=False),
    Column("scores", JSON, nullable=False),
)

# Corrected messages that the chat has gone on from, so that none is answered twice.
follow_ups = Table("follow_ups", metadata, _event(primary_key=True))

waivers = Table("waivers", metadata, owner(primary_key=True), Column("edit_key", Text, primary_key=True))

exchanges = Table(
    "exchanges",
    metadata,
    Column("id", RowId, primary_key=True),
    owner(),
    Column("created_at", Moment, nullable=False),
    Column("said", Text, nullable=False),
    Column("reply", Text, nullable=False),
    Index("exchanges_by_learner", "learner_id", "id"),
    sqlite_autoincrement=True,
)

# What a button stands for, when it does not fit Telegram's 64 bytes.
offers = Table(
    "offers",
    metadata,
    Column("id", RowId, primary_key=True),
    owner(),
    Column("created_at", Moment, nullable=False, index=True),
    Column("content", JSON, nullable=False),
    sqlite_autoincrement=True,
)

endpoint_calls = Table(
    "endpoint_calls",
    metadata,
    Column("day", Date, primary_key=True),
    Column("learner_id", BigInteger, primary_key=True),
    Column("calls", Integer, nullable=False),
)

# `payload` is null once the update is handled or set aside: only its key stays, to refuse a second copy.
inbox = Table(
    "inbox",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("key", Text, nullable=False, unique=True),
    Column("channel", Text, nullable=False),
    Column("received_at", Moment, nullable=False, index=True),
    Column("payload", Text),
    Column("attempts", Integer, nullable=False),
)

outcomes = Table(
    "outcomes",
    metadata,
    Column("update_key", Text, primary_key=True),
    Column("step", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("content", JSON),
)
