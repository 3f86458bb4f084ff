"""Learners, their practice and the inbox."""

import sqlalchemy as sa
from alembic import op

revision = "001"
down_revision = None

ROW_ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def _owner(*, primary_key: bool = False) -> sa.Column[int]:
    owner = sa.ForeignKey("learners.id", ondelete="CASCADE")
    return sa.Column("learner_id", sa.BigInteger, owner, nullable=False, primary_key=primary_key)


def _event() -> sa.Column[int]:
    return sa.Column("event_id", ROW_ID, sa.ForeignKey("events.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "learners",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("timezone", sa.Text, nullable=False),
        sa.Column("strictness", sa.Text, nullable=False),
        sa.Column("band", sa.Text, nullable=False),
        sa.Column("band_is_fixed", sa.Boolean, nullable=False),
        sa.Column("band_held_since", sa.DateTime),
        sa.Column("level_feedback", sa.Text),
        sa.Column("topic", sa.Text),
        sa.Column("history_from", sa.BigInteger, nullable=False),
        sa.Column("awaited_command", sa.Text),
        sa.Column("awaited_since", sa.DateTime),
    )
    op.create_table(
        "events",
        sa.Column("id", ROW_ID, primary_key=True),
        _owner(),
        sa.Column("message_id", sa.BigInteger, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("input", sa.Text, nullable=False),
        sa.Column("strictness", sa.Text, nullable=False),
        sa.Column("correction", sa.Text),
        sa.Column("natural_version", sa.Text),
        sa.Column("findings", sa.JSON, nullable=False),
        sa.Column("tolerated", sa.JSON, nullable=False),
        sa.Column("scores", sa.JSON, nullable=False),
        sa.Column("lemmas", sa.JSON, nullable=False),
        sa.Column("signals", sa.JSON, nullable=False),
        sa.Column("output_level", sa.Text, nullable=False),
        sa.Column("level_feedback", sa.Text),
        sa.Column("first_attempt", sa.Boolean, nullable=False),
        sa.Index("events_by_learner", "learner_id", "id"),
        sa.Index("events_by_message", "learner_id", "message_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "withdrawals",
        _event(),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("scores", sa.JSON, nullable=False),
    )
    op.create_table("follow_ups", _event())
    op.create_table("waivers", _owner(primary_key=True), sa.Column("edit_key", sa.Text, primary_key=True))
    op.create_table(
        "exchanges",
        sa.Column("id", ROW_ID, primary_key=True),
        _owner(),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("said", sa.Text, nullable=False),
        sa.Column("reply", sa.Text, nullable=False),
        sa.Index("exchanges_by_learner", "learner_id", "id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "offers",
        sa.Column("id", ROW_ID, primary_key=True),
        _owner(),
        sa.Column("created_at", sa.DateTime, nullable=False, index=True),
        sa.Column("content", sa.JSON, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "endpoint_calls",
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("learner_id", sa.BigInteger, primary_key=True),
        sa.Column("calls", sa.Integer, nullable=False),
    )
    op.create_table(
        "inbox",
        sa.Column("id", ROW_ID, primary_key=True),
        sa.Column("key", sa.Text, nullable=False, unique=True),
        sa.Column("channel", sa.Text, nullable=False),
        sa.Column("received_at", sa.DateTime, nullable=False, index=True),
        sa.Column("payload", sa.Text),
        sa.Column("attempts", sa.Integer, nullable=False),
    )
    op.create_table(
        "outcomes",
        sa.Column("update_key", sa.Text, primary_key=True),
        sa.Column("step", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("content", sa.JSON),
    )
