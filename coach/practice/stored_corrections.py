"""Check stored or imported corrections that are not yet marked as complete or incomplete, and mark them."""

from coach.assessment.worker import CheckWorker
from coach.checker.checker import CheckRequest
from coach.checker.completeness import FAINTLY_DOUBTED
from coach.turn import Turn
from domain.findings import Strictness
from store import sightings

_NEWEST_OF_A_PATTERN, _MOST_AT_ONCE = 5, 60


async def judge_stored_corrections(turn: Turn, worker: CheckWorker) -> None:
    """Mark the corrections next to be shown as complete or not. With no encoder they stay unjudged, so incomplete."""
    if not worker.sees_doubt:
        return
    async with turn.read() as tx:
        texts = await sightings.unjudged(tx, turn.learner_id, _NEWEST_OF_A_PATTERN, _MOST_AT_ONCE)
    # One at a time, so that other learners' messages are checked in between.
    readings = [await worker.check(CheckRequest(text, Strictness.NATURAL)) for text in texts]
    if readings:
        async with turn.database.write(synced=False) as tx:
            for reading in readings:
                is_complete = not reading.verdict.blocked and reading.most_doubt < FAINTLY_DOUBTED
                await sightings.judge(tx, turn.learner_id, reading.verdict.text, complete=is_complete)
