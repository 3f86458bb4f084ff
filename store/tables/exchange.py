"""What an import keeps for the way back out."""

from sqlalchemy import JSON, Column, Index, Table, Text

from store.columns import Moment, RowId
from store.tables.base import metadata, owner

kept_records = Table(
    "kept_records",
    metadata,
    Column("id", RowId, primary_key=True),
    owner(),
    Column("kind", Text, nullable=False),
    Column("at", Moment, nullable=False),
    Column("fields", JSON, nullable=False),
    Index("kept_records_by_learner", "learner_id", "id"),
)
