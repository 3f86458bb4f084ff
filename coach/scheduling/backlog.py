"""Whether so many reviews are overdue that new cards must wait."""

from datetime import date, timedelta

from domain.learner import Learner
from store import due_cards
from store.database import Tx

_MOST_OVERDUE = 50


async def new_cards_wait(tx: Tx, learner: Learner, today: date) -> bool:
    return await due_cards.count(tx, learner.id, today - timedelta(1)) > _MOST_OVERDUE
