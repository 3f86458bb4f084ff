"""Cards, reviews, rounds and reminders."""

import sqlalchemy as sa
from alembic import op

revision = "002"
down_revision = "001"

ROW_ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def _owner(*, primary_key: bool = False) -> sa.Column[int]:
    owner = sa.ForeignKey("learners.id", ondelete="CASCADE")
    return sa.Column("learner_id", sa.BigInteger, owner, nullable=False, primary_key=primary_key)


def upgrade() -> None:
    op.add_column("learners", sa.Column("scheduler", sa.Text, nullable=False, server_default="fsrs"))
    op.add_column("learners", sa.Column("new_per_day", sa.Integer, nullable=False, server_default="20"))
    op.add_column("learners", sa.Column("admitted_on", sa.Date))
    op.add_column("learners", sa.Column("target_exam", sa.Text))
    op.add_column("learners", sa.Column("estimate", sa.Float))
    op.create_table(
        "cards",
        sa.Column("id", ROW_ID, primary_key=True),
        _owner(),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("english", sa.Text, nullable=False),
        sa.Column("chinese", sa.Text, nullable=False),
        sa.Column("type", sa.Text, nullable=False),
        sa.Column("category", sa.Text, nullable=False),
        sa.Column("level", sa.Text),
        sa.Column("details", sa.JSON, nullable=False),
        sa.Column("created", sa.Date, nullable=False),
        sa.Column("deck", sa.Text, nullable=False),
        sa.Column("suspended", sa.Boolean, nullable=False),
        sa.Column("due", sa.Date),
        sa.Column("ease", sa.Float, nullable=False),
        sa.Column("review_count", sa.Integer, nullable=False),
        sa.Column("difficulty", sa.Integer, nullable=False),
        sa.Column("progress", sa.JSON, nullable=False),
        sa.Column("last_review_id", sa.BigInteger),
        sa.Column("progress_before", sa.JSON),
        sa.Index("cards_by_key", "learner_id", "key", unique=True),
        sa.Index("cards_by_due", "learner_id", "suspended", "due", "ease", "id"),
        sa.Index("cards_by_deck", "learner_id", "deck"),
        sa.Index("cards_by_age", "learner_id", "id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "card_tags",
        sa.Column("card_id", ROW_ID, sa.ForeignKey("cards.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("tag", sa.Text, primary_key=True),
    )
    op.create_table(
        "reviews",
        sa.Column("id", ROW_ID, primary_key=True),
        _owner(),
        sa.Column("card_id", sa.BigInteger, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("day", sa.Date, nullable=False),
        sa.Column("rating", sa.Integer, nullable=False),
        sa.Column("scheduler", sa.Text, nullable=False),
        sa.Column("format", sa.Text, nullable=False),
        sa.Column("answer", sa.Text, nullable=False),
        sa.Column("pattern", sa.Text),
        sa.Index("reviews_by_learner", "learner_id", "id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "reratings",
        sa.Column("id", ROW_ID, primary_key=True),
        sa.Column("review_id", ROW_ID, sa.ForeignKey("reviews.id", ondelete="CASCADE"), nullable=False, index=True),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("rating", sa.Integer, nullable=False),
    )
    op.create_table("open_rounds", _owner(primary_key=True), sa.Column("state", sa.JSON, nullable=False))
    op.create_table(
        "attempts",
        sa.Column("id", ROW_ID, primary_key=True),
        _owner(),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("started_at", sa.DateTime, nullable=False),
        sa.Column("seconds", sa.Integer, nullable=False),
        sa.Column("asked", sa.Integer, nullable=False),
        sa.Column("right", sa.Integer, nullable=False),
        sa.Column("level", sa.Text),
        sa.Column("exam", sa.Text),
        sa.Index("attempts_by_learner", "learner_id", "id"),
    )
    op.create_table(
        "checkpoints",
        sa.Column("id", ROW_ID, primary_key=True),
        _owner(),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("asked", sa.Integer, nullable=False),
        sa.Column("right", sa.Integer, nullable=False),
        sa.Column("estimate", sa.Float, nullable=False),
        sa.Index("checkpoints_by_learner", "learner_id", "id"),
    )
    op.create_table(
        "reminders",
        _owner(primary_key=True),
        sa.Column("local_time", sa.Time),
        sa.Column("next_at", sa.DateTime, index=True),
        sa.Column("last_slot", sa.DateTime),
        sa.Column("ignored", sa.Integer, nullable=False),
    )
