"""Who is let in, and who asked to be forgotten."""

import sqlalchemy as sa
from alembic import op

revision = "011"
down_revision = "010"


def upgrade() -> None:
    op.create_table(
        "admissions",
        sa.Column("fingerprint", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("standing", sa.Text, nullable=False, index=True),
        sa.Column("since", sa.DateTime, nullable=False),
        sa.Column("chat_id", sa.BigInteger),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("seen_in", sa.BigInteger),
    )
    op.create_table(
        "invitations",
        sa.Column("code_hash", sa.Text, primary_key=True),
        sa.Column("standing", sa.Text, nullable=False),
        sa.Column("places", sa.Integer, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("expires_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "name_holders",
        sa.Column("name", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("holder", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "erasures",
        sa.Column("fingerprint", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("erased_at", sa.DateTime, nullable=False),
    )
