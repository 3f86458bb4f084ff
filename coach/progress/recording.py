"""Storing a practice message with all that follows from it."""

from domain.events import Event
from domain.learner import Learner
from store import events
from store.database import Tx


async def record_imported(tx: Tx, learner: Learner, history: list[Event]) -> None:
    """Oldest first. They join the totals, the vocabulary and the mistake bank, and review no card."""
    for event in history:
        await events.add(tx, event)
