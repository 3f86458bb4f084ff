"""Cards, reviews, rounds and reminders."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    Float,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    Time,
    false,
)

from store.columns import Moment, RowId
from store.tables.base import metadata, owner

# `details` is the rest of the item. `progress` is whole; the four columns before it repeat it for queries.
# `progress_before` lets the last review be rated again.
cards = Table(
    "cards",
    metadata,
    Column("id", RowId, primary_key=True),
    owner(),
    Column("key", Text, nullable=False),
    Column("english", Text, nullable=False),
    Column("chinese", Text, nullable=False),
    Column("type", Text, nullable=False),
    Column("category", Text, nullable=False),
    Column("level", Text),
    Column("details", JSON, nullable=False),
    Column("created", Date, nullable=False),
    Column("deck", Text, nullable=False),
    Column("suspended", Boolean, nullable=False),
    Column("due", Date),
    Column("ease", Float, nullable=False),
    Column("review_count", Integer, nullable=False),
    Column("difficulty", Integer, nullable=False),
    Column("progress", JSON, nullable=False),
    Column("last_review_id", BigInteger),
    Column("progress_before", JSON),
    Column("from_set", Boolean, nullable=False, server_default=false()),
    Index("cards_by_key", "learner_id", "key", unique=True),
    Index("cards_by_due", "learner_id", "suspended", "due", "ease", "id"),
    Index("cards_by_deck", "learner_id", "deck"),
    Index("cards_by_age", "learner_id", "id"),
    sqlite_autoincrement=True,
)

card_tags = Table(
    "card_tags",
    metadata,
    Column("card_id", RowId, ForeignKey("cards.id", ondelete="CASCADE"), primary_key=True),
    Column("tag", Text, primary_key=True),
)

# Append-only, and kept when the card is deleted. A change of rating is a row in `reratings`.
reviews = Table(
    "reviews",
    metadata,
    Column("id", RowId, primary_key=True),
    owner(),
    Column("card_id", BigInteger, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("day", Date, nullable=False),
    Column("rating", Integer, nullable=False),
    Column("scheduler", Text, nullable=False),
    Column("format", Text, nullable=False),
    Column("answer", Text, nullable=False),
    Column("pattern", Text),
    Index("reviews_by_learner", "learner_id", "id"),
    Index("reviews_by_day", "learner_id", "day"),
    sqlite_autoincrement=True,
)

reratings = Table(
    "reratings",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("review_id", RowId, ForeignKey("reviews.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("created_at", Moment, nullable=False),
    Column("rating", Integer, nullable=False),
)

open_rounds = Table("open_rounds", metadata, owner(primary_key=True), Column("state", JSON, nullable=False))

attempts = Table(
    "attempts",
    metadata,
    Column("id", RowId, primary_key=True),
    owner(),
    Column("kind", Text, nullable=False),
    Column("started_at", Moment, nullable=False),
    Column("seconds", Integer, nullable=False),
    Column("asked", Integer, nullable=False),
    Column("right", Integer, nullable=False),
    Column("level", Text),
    Column("exam", Text),
    Index("attempts_by_learner", "learner_id", "id"),
)

checkpoints = Table(
    "checkpoints",
    metadata,
    Column("id", RowId, primary_key=True),
    owner(),
    Column("created_at", Moment, nullable=False),
    Column("asked", Integer, nullable=False),
    Column("right", Integer, nullable=False),
    Column("estimate", Float, nullable=False),
    Column("writing_score", Float),
    Index("checkpoints_by_learner", "learner_id", "id"),
)

reminders = Table(
    "reminders",
    metadata,
    owner(primary_key=True),
    Column("local_time", Time),
    Column("next_at", Moment, index=True),
    Column("last_slot", Moment),
    Column("ignored", Integer, nullable=False),
)
