"""Erase a learner's data for /forget, and say when the last backup of it will be gone."""

import asyncio
import time
from datetime import date, timedelta
from zoneinfo import ZoneInfo

from coach.turn import Turn
from store import erasure

BACKUPS_KEPT = 7  # automatic copies, of which one is made each day
_PATIENCE_S, _PAUSE_S = 60.0, 0.1


async def last_backup_goes_on(turn: Turn) -> date | None:
    """The day by which no automatic backup made until now is left, if the bot keeps running. None if none are made."""
    if not turn.database.is_sqlite:
        return None
    return turn.now.astimezone(ZoneInfo((await turn.learner()).timezone)).date() + timedelta(BACKUPS_KEPT + 1)


async def forget(turn: Turn) -> None:
    """Erase the learner. Harmless to repeat. Nothing of this update may be written afterwards."""
    deadline = time.monotonic() + _PATIENCE_S
    while await _is_still_answering(turn) and time.monotonic() < deadline:  # noqa: ASYNC110
        await asyncio.sleep(_PAUSE_S)
    await erasure.erase(turn.database, turn.learner_id, turn.key, turn.now)
    await erasure.scrub(turn.database, turn.key)


async def _is_still_answering(turn: Turn) -> bool:
    """A reply is written outside the learner's order, and would store their message when it is done."""
    async with turn.read() as tx:
        return any((await erasure.open_updates_before(tx, turn.learner_id, turn.key)).values())
