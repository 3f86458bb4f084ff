"""A learner's own FSRS, their plan for a backlog, and which cards came from a set."""

import sqlalchemy as sa
from alembic import op

revision = "014"
down_revision = "013"


def upgrade() -> None:
    op.add_column("learners", sa.Column("desired_retention", sa.Float, nullable=False, server_default="0.9"))
    op.add_column("learners", sa.Column("fsrs_weights", sa.JSON, nullable=False, server_default="[]"))
    op.add_column("learners", sa.Column("fitted_through", sa.BigInteger, nullable=False, server_default="0"))
    op.add_column("learners", sa.Column("backlog_since", sa.Date))
    op.add_column("learners", sa.Column("backlog_per_day", sa.Integer))
    op.add_column("cards", sa.Column("from_set", sa.Boolean, nullable=False, server_default=sa.false()))
