"""Whether a correction is complete. Those that are already stored were never judged, so they have null."""

import sqlalchemy as sa
from alembic import op

revision = "013"
down_revision = "012"


def upgrade() -> None:
    op.add_column("events", sa.Column("complete", sa.Boolean))
    op.add_column("sightings", sa.Column("complete", sa.Boolean, server_default=sa.true()))
    rows = sa.table("sightings", sa.column("origin"), sa.column("right"), sa.column("complete"))
    op.execute(rows.update().where(rows.c.origin.in_(["chat", "review"]), rows.c.right != "").values(complete=None))
