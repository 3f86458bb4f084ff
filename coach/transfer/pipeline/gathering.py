"""Loads all that the store holds of one learner into a bundle, for export."""

from coach.media.pace import pace_records
from coach.speaking.history import all_sessions
from coach.transfer.pipeline.group_records import group_records
from domain.bundle import Bundle, Personal
from domain.reminders import Reminder
from store import (
    books,
    cards,
    events,
    exchanges,
    exercises,
    facts,
    kept_records,
    mistakes,
    reminders,
    reviews,
    rounds,
    sightings,
    speaking_preferences,
    voice,
    waivers,
    writing_samples,
)
from store.database import Tx


async def gather(tx: Tx, learner_id: int) -> Bundle:
    """Load all of a learner's records, sorted by time: imported history leaves the rows out of that order."""
    return Bundle(
        cards=await cards.everything(tx, learner_id),
        reviews=sorted(await reviews.everything(tx, learner_id), key=lambda one: one.created_at),
        events=sorted(await events.recent(tx, learner_id, None), key=lambda one: (one.created_at, one.id)),
        sightings=await sightings.everything(tx, learner_id),
        mistakes=await mistakes.everything(tx, learner_id),
        sessions=await all_sessions(tx, learner_id),
        attempts=sorted(await rounds.all_attempts(tx, learner_id), key=lambda one: one.started_at),
        checkpoints=sorted(await rounds.all_checkpoints(tx, learner_id), key=lambda one: one.created_at),
        kept=await kept_records.everything(tx, learner_id),
        personal=Personal(
            reminder=await reminders.find(tx, learner_id) or Reminder(learner_id),
            voice_replies=await voice.replies(tx, learner_id),
            speaking=await speaking_preferences.get(tx, learner_id),
            conversation=list((await exchanges.since(tx, learner_id, 0)).values()),
            book=await books.plan_of(tx, learner_id),
            word_marks=await books.marks_of(tx, learner_id),
            facts=list((await facts.of(tx, learner_id)).values()),
            disputed_edits=sorted(await waivers.of(tx, learner_id)),
            writing_samples=await writing_samples.everything(tx, learner_id),
            exercises=await exercises.results_since(tx, learner_id),
            voice_notes=await pace_records(tx, learner_id),
            groups=await group_records(tx, learner_id),
        ),
    )
