"""Dictation, shadowing and the mock speaking test."""

import sqlalchemy as sa
from alembic import op

revision = "009"
down_revision = "008"


def upgrade() -> None:
    op.add_column("learners", sa.Column("reviews_by_ear", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_table(
        "open_exercises",
        sa.Column("learner_id", sa.BigInteger, sa.ForeignKey("learners.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("active_at", sa.DateTime, nullable=False),
        sa.Column("is_in_front", sa.Boolean, nullable=False),
        sa.Column("state", sa.JSON, nullable=False),
    )
    op.create_table(
        "exercise_results",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("learner_id", sa.BigInteger, sa.ForeignKey("learners.id", ondelete="CASCADE"), nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("day", sa.Date, nullable=False),
        sa.Column("sentence", sa.Text, nullable=False),
        sa.Column("score", sa.Integer, nullable=False),
        sa.Index("exercise_results_by_day", "learner_id", "day"),
    )
