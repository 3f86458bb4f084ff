"""Counts for the admin."""

from sqlalchemy import Column, Date, Integer, Table, Text

from store.tables.base import metadata

endpoint_failures = Table(
    "endpoint_failures",
    metadata,
    Column("day", Date, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("failures", Integer, nullable=False),
)
