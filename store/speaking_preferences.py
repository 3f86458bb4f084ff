"""A learner has a row here from the first speaking preference that they change."""

from dataclasses import asdict

from sqlalchemy import select

from domain.speaking import SpeakingPreferences
from store.codec import decode
from store.database import Tx, upsert
from store.tables.speaking import speaking_preferences


async def get(tx: Tx, learner_id: int) -> SpeakingPreferences:
    query = select(speaking_preferences).where(speaking_preferences.c.learner_id == learner_id)
    row = (await tx.execute(query)).first()
    return decode(SpeakingPreferences, row._asdict()) if row else SpeakingPreferences()


async def save(tx: Tx, learner_id: int, preferences: SpeakingPreferences) -> None:
    fields = asdict(preferences)
    statement = upsert(tx, speaking_preferences).values(learner_id=learner_id, **fields)
    await tx.execute(statement.on_conflict_do_update(index_elements=["learner_id"], set_=fields))
