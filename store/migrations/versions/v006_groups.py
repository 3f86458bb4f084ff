"""Study groups."""

import sqlalchemy as sa
from alembic import op

revision = "006"
down_revision = "005"

ROW_ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def _owner(*, primary_key: bool = False) -> sa.Column[int]:
    owner = sa.ForeignKey("learners.id", ondelete="CASCADE")
    return sa.Column("learner_id", sa.BigInteger, owner, nullable=False, primary_key=primary_key)


def _group(*, primary_key: bool = False) -> sa.Column[int]:
    group = sa.ForeignKey("study_groups.id", ondelete="CASCADE")
    return sa.Column("group_id", ROW_ID, group, nullable=False, primary_key=primary_key)


def upgrade() -> None:
    op.create_table(
        "study_groups",
        sa.Column("id", ROW_ID, primary_key=True),
        sa.Column("chat_id", sa.BigInteger, nullable=False, unique=True),
        sa.Column("former_chat_id", sa.BigInteger, index=True),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("timezone", sa.Text, nullable=False),
        sa.Column("mode", sa.Text, nullable=False),
        sa.Column("band", sa.Text, nullable=False),
        sa.Column("strictness", sa.Text, nullable=False),
        sa.Column("poll_seconds", sa.Integer, nullable=False),
        sa.Column("daily_time", sa.Time),
        sa.Column("daily_thread_id", sa.BigInteger),
        sa.Column("daily_next_at", sa.DateTime, index=True),
        sa.Column("daily_last_slot", sa.DateTime),
        sa.Column("removed_at", sa.DateTime),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "group_members",
        _group(primary_key=True),
        _owner(primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("has_joined", sa.Boolean, nullable=False),
        sa.Column("shares_progress", sa.Boolean, nullable=False),
        sa.Column("corrected_at", sa.DateTime),
        sa.Column("started_round_id", sa.BigInteger),
        sa.Index("group_members_by_learner", "learner_id"),
    )
    op.create_table(
        "group_words",
        sa.Column("id", ROW_ID, primary_key=True),
        _group(),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("item", sa.JSON, nullable=False),
        sa.Index("group_words_by_key", "group_id", "key", unique=True),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "group_exchanges",
        sa.Column("id", ROW_ID, primary_key=True),
        _group(),
        _owner(),
        sa.Column("thread_id", sa.BigInteger, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("said", sa.Text, nullable=False),
        sa.Column("reply", sa.Text, nullable=False),
        sa.Index("group_exchanges_by_thread", "group_id", "thread_id", "id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "group_rounds",
        sa.Column("id", ROW_ID, primary_key=True),
        _group(),
        sa.Column("thread_id", sa.BigInteger),
        sa.Column("started_at", sa.DateTime, nullable=False),
        sa.Column("questions", sa.JSON, nullable=False),
        sa.Column("seconds", sa.Integer, nullable=False),
        sa.Column("next_at", sa.DateTime, index=True),
        sa.Column("is_daily", sa.Boolean, nullable=False),
        sa.Column("asked", sa.Integer, nullable=False),
        sa.Column("is_stopped", sa.Boolean, nullable=False),
        sa.Index("group_rounds_by_group", "group_id", "id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "group_polls",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("round_id", ROW_ID, sa.ForeignKey("group_rounds.id", ondelete="CASCADE"), nullable=False, index=True),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("message_id", sa.BigInteger, nullable=False),
        sa.Column("closes_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "group_votes",
        sa.Column("poll_id", sa.Text, sa.ForeignKey("group_polls.id", ondelete="CASCADE"), primary_key=True),
        _owner(primary_key=True),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("is_right", sa.Boolean, nullable=False),
        sa.Index("group_votes_by_learner", "learner_id", "created_at"),
    )
