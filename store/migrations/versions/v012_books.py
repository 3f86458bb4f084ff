"""Word books."""

import sqlalchemy as sa
from alembic import op

revision = "012"
down_revision = "011"


def upgrade() -> None:
    op.create_table(
        "book_plans",
        sa.Column("learner_id", sa.BigInteger, sa.ForeignKey("learners.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("book", sa.Text),
        sa.Column("per_day", sa.Integer, nullable=False),
        sa.Column("exam_date", sa.Date),
        sa.Column("vocabulary", sa.Integer),
        sa.Column("known_rank", sa.Integer, nullable=False),
    )
    op.create_table(
        "word_marks",
        sa.Column("learner_id", sa.BigInteger, sa.ForeignKey("learners.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("is_known", sa.Boolean, nullable=False),
    )
