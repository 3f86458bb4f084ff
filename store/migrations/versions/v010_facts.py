"""What the partner remembers of a learner."""

import sqlalchemy as sa
from alembic import op

revision = "010"
down_revision = "009"

ROW_ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "facts",
        sa.Column("id", ROW_ID, primary_key=True),
        sa.Column("learner_id", sa.BigInteger, sa.ForeignKey("learners.id", ondelete="CASCADE"), nullable=False),
        sa.Column("exchange_id", sa.BigInteger, sa.ForeignKey("exchanges.id", ondelete="CASCADE")),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("said_at", sa.DateTime, nullable=False),
        sa.Index("facts_by_learner", "learner_id", "id"),
        sa.Index("facts_by_exchange", "exchange_id"),
        sqlite_autoincrement=True,
    )
