"""Today's schema. A change here needs a new migration; a test compares the two."""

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
    MetaData,
    Table,
    Text,
    Time,
)

from store.columns import Moment, RowId

metadata = MetaData()


def _owner(*, primary_key: bool = False) -> Column[int]:
    owner = ForeignKey("learners.id", ondelete="CASCADE")
    return Column("learner_id", BigInteger, owner, nullable=False, primary_key=primary_key)


def _event(*, primary_key: bool = False) -> Column[int]:
    return Column("event_id", RowId, ForeignKey("events.id", ondelete="CASCADE"), primary_key=primary_key)


learners = Table(
    "learners",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("created_at", Moment, nullable=False),
    Column("timezone", Text, nullable=False),
    Column("strictness", Text, nullable=False),
    Column("band", Text, nullable=False),
    Column("band_is_fixed", Boolean, nullable=False),
    Column("band_held_since", Moment),
    Column("level_feedback", Text),
    Column("topic", Text),
    Column("history_from", BigInteger, nullable=False),
    Column("awaited_command", Text),
    Column("awaited_since", Moment),
    Column("scheduler", Text, nullable=False, server_default="fsrs"),
    Column("new_per_day", Integer, nullable=False, server_default="20"),
    Column("admitted_on", Date),
    Column("target_exam", Text),
    Column("estimate", Float),
)

# Append-only. Ids go into buttons, so SQLite must never use one twice.
events = Table(
    "events",
    metadata,
    Column("id", RowId, primary_key=True),
    _owner(),
    Column("message_id", BigInteger, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("input", Text, nullable=False),
    Column("strictness", Text, nullable=False),
    Column("correction", Text),
    Column("natural_version", Text),
    Column("findings", JSON, nullable=False),
    Column("tolerated", JSON, nullable=False),
    Column("scores", JSON, nullable=False),
    Column("lemmas", JSON, nullable=False),
    Column("signals", JSON, nullable=False),
    Column("output_level", Text, nullable=False),
    Column("level_feedback", Text),
    Column("first_attempt", Boolean, nullable=False),
    Index("events_by_learner", "learner_id", "id"),
    Index("events_by_message", "learner_id", "message_id"),
    sqlite_autoincrement=True,
)

withdrawals = Table(
    "withdrawals",
    metadata,
    _event(primary_key=True),
    Column("created_at", Moment, nullable=False),
    Column("scores", JSON, nullable=False),
)

# Corrected messages that the chat has gone on from, so that none is answered twice.
follow_ups = Table("follow_ups", metadata, _event(primary_key=True))

waivers = Table("waivers", metadata, _owner(primary_key=True), Column("edit_key", Text, primary_key=True))

exchanges = Table(
    "exchanges",
    metadata,
    Column("id", RowId, primary_key=True),
    _owner(),
    Column("created_at", Moment, nullable=False),
    Column("said", Text, nullable=False),
    Column("reply", Text, nullable=False),
    Index("exchanges_by_learner", "learner_id", "id"),
    sqlite_autoincrement=True,
)

# What a button stands for, when it does not fit Telegram's 64 bytes.
offers = Table(
    "offers",
    metadata,
    Column("id", RowId, primary_key=True),
    _owner(),
    Column("created_at", Moment, nullable=False, index=True),
    Column("content", JSON, nullable=False),
    sqlite_autoincrement=True,
)

endpoint_calls = Table(
    "endpoint_calls",
    metadata,
    Column("day", Date, primary_key=True),
    Column("learner_id", BigInteger, primary_key=True),
    Column("calls", Integer, nullable=False),
)

# `payload` is null once the update is handled or set aside: only its key stays, to refuse a second copy.
inbox = Table(
    "inbox",
    metadata,
    Column("id", RowId, primary_key=True),
    Column("key", Text, nullable=False, unique=True),
    Column("channel", Text, nullable=False),
    Column("received_at", Moment, nullable=False, index=True),
    Column("payload", Text),
    Column("attempts", Integer, nullable=False),
)

outcomes = Table(
    "outcomes",
    metadata,
    Column("update_key", Text, primary_key=True),
    Column("step", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("content", JSON),
)

# `details` is the rest of the item. `progress` is whole; the four columns before it repeat it for queries.
# `progress_before` lets the last review be rated again.
cards = Table(
    "cards",
    metadata,
    Column("id", RowId, primary_key=True),
    _owner(),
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
    _owner(),
    Column("card_id", BigInteger, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("day", Date, nullable=False),
    Column("rating", Integer, nullable=False),
    Column("scheduler", Text, nullable=False),
    Column("format", Text, nullable=False),
    Column("answer", Text, nullable=False),
    Column("pattern", Text),
    Index("reviews_by_learner", "learner_id", "id"),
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

open_rounds = Table("open_rounds", metadata, _owner(primary_key=True), Column("state", JSON, nullable=False))

attempts = Table(
    "attempts",
    metadata,
    Column("id", RowId, primary_key=True),
    _owner(),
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
    _owner(),
    Column("created_at", Moment, nullable=False),
    Column("asked", Integer, nullable=False),
    Column("right", Integer, nullable=False),
    Column("estimate", Float, nullable=False),
    Index("checkpoints_by_learner", "learner_id", "id"),
)

reminders = Table(
    "reminders",
    metadata,
    _owner(primary_key=True),
    Column("local_time", Time),
    Column("next_at", Moment, index=True),
    Column("last_slot", Moment),
    Column("ignored", Integer, nullable=False),
)
