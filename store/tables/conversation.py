"""What the partner remembers of a learner."""

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Table, Text

from store.columns import Moment, RowId
from store.tables.base import metadata, owner

facts = Table(
    "facts",
    metadata,
    Column("id", RowId, primary_key=True),
    owner(),
    # A misheard voice note takes its fact with it. An imported fact has no exchange.
    Column("exchange_id", BigInteger, ForeignKey("exchanges.id", ondelete="CASCADE")),
    Column("kind", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("said_at", Moment, nullable=False),
    Index("facts_by_learner", "learner_id", "id"),
    Index("facts_by_exchange", "exchange_id"),
    sqlite_autoincrement=True,  # a button carries the id, which must never come to mean another fact
)
