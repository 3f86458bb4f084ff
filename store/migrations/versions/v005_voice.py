"""Voice notes."""

import sqlalchemy as sa
from alembic import op

revision = "005"
down_revision = "004"

ROW_ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def _owner(*, primary_key: bool = False) -> sa.Column[int]:
    owner = sa.ForeignKey("learners.id", ondelete="CASCADE")
    return sa.Column("learner_id", sa.BigInteger, owner, nullable=False, primary_key=primary_key)


def upgrade() -> None:
    op.create_table(
        "voice_notes",
        sa.Column("id", ROW_ID, primary_key=True),
        _owner(),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("words", sa.Integer, nullable=False),
        sa.Column("seconds", sa.Float, nullable=False),
        sa.Column("pauses", sa.Integer, nullable=False),
        sa.Column("pause_seconds", sa.Float, nullable=False),
        sa.Index("voice_notes_by_time", "learner_id", "at"),
    )
    op.create_table("voice_preferences", _owner(primary_key=True), sa.Column("replies", sa.Text, nullable=False))
