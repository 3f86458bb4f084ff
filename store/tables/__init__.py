"""Today's schema, a module for each area. A change here needs a new migration; a test compares the two."""

from store.tables import access, books, conversation, exchange, groups, operations, progress, speaking, voice
from store.tables.base import metadata
from store.tables.practice import (
    endpoint_calls,
    events,
    exchanges,
    follow_ups,
    inbox,
    learners,
    offers,
    outcomes,
    waivers,
    withdrawals,
)
from store.tables.study import attempts, card_tags, cards, checkpoints, open_rounds, reminders, reratings, reviews

__all__ = [
    "access",
    "attempts",
    "books",
    "card_tags",
    "cards",
    "checkpoints",
    "conversation",
    "endpoint_calls",
    "events",
    "exchange",
    "exchanges",
    "follow_ups",
    "groups",
    "inbox",
    "learners",
    "metadata",
    "offers",
    "open_rounds",
    "operations",
    "outcomes",
    "progress",
    "reminders",
    "reratings",
    "reviews",
    "speaking",
    "voice",
    "waivers",
    "withdrawals",
]
