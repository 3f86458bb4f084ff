"""Word books. A book's words become cards only as they are taught."""

from sqlalchemy import Boolean, Column, Date, Integer, Table, Text

from store.tables.base import metadata, owner

book_plans = Table(
    "book_plans",
    metadata,
    owner(primary_key=True),
    Column("book", Text),
    Column("per_day", Integer, nullable=False),
    Column("exam_date", Date),
    Column("vocabulary", Integer),
    Column("known_rank", Integer, nullable=False),
)

# What the learner has shown or said of single words, which counts for more than `known_rank`.
word_marks = Table(
    "word_marks",
    metadata,
    owner(primary_key=True),
    Column("key", Text, primary_key=True),
    Column("is_known", Boolean, nullable=False),
)
