"""The part of a learner's chat that replies may draw on."""

from datetime import datetime

from domain.conversation import Exchange
from domain.learner import Learner
from store import exchanges, learners
from store.database import Tx

_LONGEST = 40


async def history_of(tx: Tx, learner: Learner) -> list[tuple[Exchange, datetime]]:
    """Oldest first, since the topic was opened or left."""
    return await exchanges.latest(tx, learner.id, learner.history_from, _LONGEST)


async def begin_afresh(tx: Tx, learner_id: int) -> None:
    """With no topic and no history."""
    await learners.change(tx, learner_id, topic=None, history_from=await exchanges.last_id(tx, learner_id) + 1)
