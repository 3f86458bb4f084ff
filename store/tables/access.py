"""Who is let in, and who asked to be forgotten. These rows outlive /forget, so they are keyed by fingerprints."""

from sqlalchemy import BigInteger, Column, Integer, Table, Text

from store.columns import Moment
from store.tables.base import metadata

admissions = Table(
    "admissions",
    metadata,
    Column("fingerprint", BigInteger, primary_key=True, autoincrement=False),
    Column("standing", Text, nullable=False, index=True),
    Column("since", Moment, nullable=False),
    Column("chat_id", BigInteger),
    Column("name", Text, nullable=False),
    Column("seen_in", BigInteger),
)

invitations = Table(
    "invitations",
    metadata,
    Column("code_hash", Text, primary_key=True),
    Column("standing", Text, nullable=False),
    Column("places", Integer, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("expires_at", Moment, nullable=False),
)

# An @name in ALLOWED_USERS, and the first person who showed it.
name_holders = Table(
    "name_holders",
    metadata,
    Column("name", BigInteger, primary_key=True, autoincrement=False),
    Column("holder", BigInteger, nullable=False),
)

erasures = Table(
    "erasures",
    metadata,
    Column("fingerprint", BigInteger, primary_key=True, autoincrement=False),
    Column("erased_at", Moment, nullable=False),
)
