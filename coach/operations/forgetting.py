"""/forget."""

import asyncio
import time

from coach.turn import Turn
from store import erasure

_PATIENCE_S, _PAUSE_S = 60.0, 0.1


async def forget(turn: Turn) -> None:
    """Harmless to repeat. Nothing of this update may be written afterwards, since its learner is gone."""
    deadline = time.monotonic() + _PATIENCE_S
    while await _is_still_answering(turn) and time.monotonic() < deadline:  # noqa: ASYNC110
        await asyncio.sleep(_PAUSE_S)
    async with turn.database.write() as tx:
        await erasure.erase(tx, turn.learner_id, turn.key)
    await erasure.scrub(turn.database, turn.key)


async def _is_still_answering(turn: Turn) -> bool:
    """A reply is written outside the learner's lane, and would store their message when it is done."""
    async with turn.read() as tx:
        return any((await erasure.open_updates_before(tx, turn.learner_id, turn.key)).values())
