"""Study other than chat, by day."""

from collections import Counter
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from coach.scheduling.study_day import study_day
from domain.learner import Learner
from domain.speaking import MOCK_TOPIC, SpeakingSession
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


def day_and_moment(session: SpeakingSession, timezone: str) -> tuple[date, datetime]:
    """An assistant may not know the date, and a session cannot be later than its report."""
    if session.recorded_at and (today := study_day(session.recorded_at, timezone)) <= session.date:
        return today, session.recorded_at
    return session.date, datetime.combine(session.date, time(12), ZoneInfo(timezone))


async def mock_bands(tx: Tx, learner: Learner) -> dict[int, float | None]:
    """The estimated IELTS band of each mock test, by its session's number."""
    sessions = await speaking_sessions.everything(tx, learner.id)
    return {session.number: session.ielts for session in sessions if session.topic.startswith(MOCK_TOPIC)}
