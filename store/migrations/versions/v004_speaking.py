"""Speaking sessions."""

import sqlalchemy as sa
from alembic import op

revision = "004"
down_revision = "003"

ROW_ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def _owner(*, primary_key: bool = False) -> sa.Column[int]:
    owner = sa.ForeignKey("learners.id", ondelete="CASCADE")
    return sa.Column("learner_id", sa.BigInteger, owner, nullable=False, primary_key=primary_key)


def upgrade() -> None:
    op.create_table(
        "speaking_sessions",
        _owner(primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("content", sa.JSON, nullable=False),
    )
    op.create_table(
        "speaking_amendments",
        sa.Column("id", ROW_ID, primary_key=True),
        _owner(),
        sa.Column("before", sa.JSON, nullable=False),
        sa.Column("was_removal", sa.Boolean, nullable=False),
        sa.Index("speaking_amendments_by_learner", "learner_id", "id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "speaking_drafts",
        _owner(primary_key=True),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("held_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "speaking_preferences",
        _owner(primary_key=True),
        sa.Column("style", sa.Text, nullable=False),
        sa.Column("topics", sa.Text, nullable=False),
        sa.Column("in_english", sa.Boolean, nullable=False),
    )
