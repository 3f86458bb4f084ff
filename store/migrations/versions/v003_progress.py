"""The mistake bank, active vocabulary and daily totals."""

import sqlalchemy as sa
from alembic import op

revision = "003"
down_revision = "002"

ROW_ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def _owner(*, primary_key: bool = False) -> sa.Column[int]:
    owner = sa.ForeignKey("learners.id", ondelete="CASCADE")
    return sa.Column("learner_id", sa.BigInteger, owner, nullable=False, primary_key=primary_key)


def upgrade() -> None:
    op.create_table(
        "sightings",
        sa.Column("id", ROW_ID, primary_key=True),
        _owner(),
        sa.Column("pattern", sa.Text, nullable=False),
        sa.Column("evidence", sa.Text, nullable=False),
        sa.Column("origin", sa.Text, nullable=False),
        sa.Column("session", sa.Text, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("day", sa.Date, nullable=False),
        sa.Column("wrong", sa.Text, nullable=False),
        sa.Column("right", sa.Text, nullable=False),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("ref", sa.BigInteger),
        sa.Column("box", sa.Integer),
        sa.Column("due", sa.Date),
        sa.Index("sightings_by_session", "learner_id", "pattern", "session", "evidence", "at", "day"),
        sa.Index("sightings_by_evidence", "learner_id", "pattern", "evidence", "at"),
        sa.Index("sightings_by_origin", "learner_id", "origin", "ref"),
    )
    op.create_table(
        "mistakes",
        _owner(primary_key=True),
        sa.Column("pattern", sa.Text, primary_key=True),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("occurrences", sa.Integer, nullable=False),
        sa.Column("sessions", sa.Integer, nullable=False),
        sa.Column("first_seen", sa.Date, nullable=False),
        sa.Column("last_seen", sa.Date, nullable=False),
        sa.Column("is_recurring", sa.Boolean, nullable=False),
        sa.Column("clean_streak", sa.Integer, nullable=False),
        sa.Column("box", sa.Integer, nullable=False),
        sa.Column("due", sa.Date),
    )
