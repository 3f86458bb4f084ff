"""Study other than chat, by day."""

from collections import Counter
from datetime import date

from coach.speaking.ledger import day_and_moment
from domain.learner import Learner
from store import card_stats, sightings, speaking_sessions
from store.database import Tx


async def reviews_by_day(tx: Tx, learner: Learner, first: date) -> Counter[date]:
    """Of cards and of patterns."""
    cards = Counter(await card_stats.reviews_by_day(tx, learner.id, first))
    return cards + await sightings.retests_by_day(tx, learner.id, first)


async def speaking_days(tx: Tx, learner: Learner) -> dict[int, date]:
    """By the session's number."""
    sessions = await speaking_sessions.everything(tx, learner.id)
    return {session.number: day_and_moment(session, learner.timezone)[0] for session in sessions}
