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
    op.create_table(
        "samples",
        sa.Column("event_id", ROW_ID, sa.ForeignKey("events.id", ondelete="CASCADE"), primary_key=True),
        _owner(),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("day", sa.Date, nullable=False),
        sa.Column("is_faulty", sa.Boolean, nullable=False),
        sa.Column("content", sa.JSON),
        sa.Index("samples_by_learner", "learner_id", "created_at"),
    )
    op.create_table(
        "active_words",
        _owner(primary_key=True),
        sa.Column("lemma", sa.Text, primary_key=True),
        sa.Column("uses", sa.Integer, nullable=False),
        sa.Column("first_day", sa.Date, nullable=False),
        sa.Index("active_words_by_day", "learner_id", "first_day"),
    )
    op.create_table(
        "study_days",
        _owner(primary_key=True),
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("messages", sa.Integer, nullable=False),
        sa.Column("totals", sa.JSON, nullable=False),
    )
    op.add_column("learners", sa.Column("band_floor", sa.Text))
    op.add_column("learners", sa.Column("band_raised_at", sa.DateTime))
    op.add_column("learners", sa.Column("patterns_listed_on", sa.Date))
    op.add_column("checkpoints", sa.Column("writing_score", sa.Float))
    op.create_index("reviews_by_day", "reviews", ["learner_id", "day"])
