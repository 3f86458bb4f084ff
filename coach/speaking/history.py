"""A learner's sessions in the store, kept in step with the mistake bank."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from coach.progress import mistake_bank
from coach.reminders.preferences import start_by_default
from coach.speaking.identity import fingerprint, is_same, score_keys
from coach.speaking.ledger import sightings_of
from domain.learner import Learner
from domain.mistakes import Origin
from domain.speaking import SpeakingSession
from store import speaking_sessions
from store.database import Tx


async def all_sessions(tx: Tx, learner_id: int) -> list[SpeakingSession]:
    return await speaking_sessions.everything(tx, learner_id)


async def add_imported(tx: Tx, learner: Learner, sessions: Sequence[SpeakingSession], now: datetime) -> int:
    """Gives how many were new. They are numbered after those that the learner has."""
    stored = await all_sessions(tx, learner.id)
    new = unseen(stored, sessions)
    if new:
        await save(tx, learner, stored, [*stored, *new], now)
    return len(new)


def unseen(stored: Sequence[SpeakingSession], sessions: Sequence[SpeakingSession]) -> list[SpeakingSession]:
    """Two rows of bare scores that look alike are two sessions, so each stored session accounts for one such row."""
    by_scores: dict[str, list[SpeakingSession]] = defaultdict(list)

    def index(session: SpeakingSession) -> None:
        for key in score_keys(session):
            by_scores[key].append(session)

    for session in stored:
        index(session)
    new, matched = [], set()
    for session in sessions:
        twins = [known for key in sorted(score_keys(session)) for known in by_scores[key] if is_same(known, session)]
        if twins := [known for known in twins if id(known) not in matched or (known.transcript and session.transcript)]:
            matched.add(id(twins[0]))
        else:
            new.append(session)
            index(session)
            matched.add(id(session))
    return new


async def save(
    tx: Tx, learner: Learner, stored: Sequence[SpeakingSession], wanted: Sequence[SpeakingSession], now: datetime
) -> list[SpeakingSession]:
    """Make `wanted` the whole history, numbered in its order, and give it as it is stored."""
    sessions = [
        replace(one, number=number, fingerprint=one.fingerprint or fingerprint(one), recorded_at=one.recorded_at or now)
        for number, one in enumerate(wanted, start=1)
    ]
    pairs = list(zip(stored, sessions, strict=False))
    kept = next((index for index, (old, new) in enumerate(pairs) if old != new), len(pairs))
    await speaking_sessions.replace_from(tx, learner.id, kept + 1, sessions[kept:])
    sightings = sightings_of(sessions, learner.timezone)
    await mistake_bank.replace_all(tx, learner.id, Origin.SPEAKING, sightings)
    if sightings:
        await start_by_default(tx, learner, now)
    return sessions
