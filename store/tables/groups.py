"""Study groups."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, ForeignKey, Index, Integer, Table, Text, Time

from store.columns import Moment, RowId
from store.tables.base import metadata, owner


def _group(*, primary_key: bool = False) -> Column[int]:
    group = ForeignKey("study_groups.id", ondelete="CASCADE")
    return Column("group_id", RowId, group, nullable=False, primary_key=primary_key)


# Other tables name a group by our own id, so that the move to a supergroup changes one row.
study_groups = Table(
    "study_groups",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("chat_id", BigInteger, nullable=False, unique=True),
    Column("former_chat_id", BigInteger, index=True),
    Column("title", Text, nullable=False),
    Column("timezone", Text, nullable=False),
    Column("mode", Text, nullable=False),
    Column("band", Text, nullable=False),
    Column("strictness", Text, nullable=False),
    Column("poll_seconds", Integer, nullable=False),
    Column("daily_time", Time),
    Column("daily_thread_id", BigInteger),
    Column("daily_next_at", Moment, index=True),
    Column("daily_last_slot", Moment),
    Column("removed_at", Moment),
    sqlite_autoincrement=True,
)

group_members = Table(
    "group_members",
    metadata,
    _group(primary_key=True),
    owner(primary_key=True),
    Column("name", Text, nullable=False),
    Column("has_joined", Boolean, nullable=False),
    Column("shares_progress", Boolean, nullable=False),
    Column("corrected_at", Moment),
    Column("started_round_id", BigInteger),
    Index("group_members_by_learner", "learner_id"),
)

# Ids go into the undo button, so SQLite must never use one twice.
group_words = Table(
    "group_words",
    metadata,
    Column("id", RowId, primary_key=True),
    _group(),
    Column("key", Text, nullable=False),
    Column("item", JSON, nullable=False),
    Index("group_words_by_key", "group_id", "key", unique=True),
    sqlite_autoincrement=True,
)

# `thread_id` is 0 outside a forum topic.
group_exchanges = Table(
    "group_exchanges",
    metadata,
    Column("id", RowId, primary_key=True),
    _group(),
    owner(),
    Column("thread_id", BigInteger, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("said", Text, nullable=False),
    Column("reply", Text, nullable=False),
    Index("group_exchanges_by_thread", "group_id", "thread_id", "id"),
    sqlite_autoincrement=True,
)

group_rounds = Table(
    "group_rounds",
    metadata,
    Column("id", RowId, primary_key=True),
    _group(),
    Column("thread_id", BigInteger),
    Column("started_at", Moment, nullable=False),
    Column("questions", JSON, nullable=False),
    Column("seconds", Integer, nullable=False),
    Column("next_at", Moment, index=True),
    Column("is_daily", Boolean, nullable=False),
    Column("asked", Integer, nullable=False),
    Column("is_stopped", Boolean, nullable=False),
    Index("group_rounds_by_group", "group_id", "id"),
    sqlite_autoincrement=True,
)

# An answer names its poll and no chat.
group_polls = Table(
    "group_polls",
    metadata,
    Column("id", Text, primary_key=True),
    Column("round_id", RowId, ForeignKey("group_rounds.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("number", Integer, nullable=False),
    Column("message_id", BigInteger, nullable=False),
    Column("closes_at", Moment, nullable=False),
)

group_votes = Table(
    "group_votes",
    metadata,
    Column("poll_id", Text, ForeignKey("group_polls.id", ondelete="CASCADE"), primary_key=True),
    owner(primary_key=True),
    Column("created_at", Moment, nullable=False),
    Column("is_right", Boolean, nullable=False),
    Index("group_votes_by_learner", "learner_id", "created_at"),
)
