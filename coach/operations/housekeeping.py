"""Delete expired records: update keys, invitations, button offers, open exercises, drafts and counts."""

from datetime import datetime, timedelta

from coach.speaking.intake import HELD_FOR
from store import endpoint_calls, exercises, inbox, invitations, offers, operations, speaking_drafts
from store.database import Database

# Telegram resends an update for a day at most, and may reuse its id after an idle week.
_UPDATE_KEYS_KEPT = timedelta(days=3)
_OFFERS_KEPT = timedelta(days=7)
_OPEN_EXERCISES_KEPT = timedelta(days=1)


async def tidy(database: Database, now: datetime) -> None:
    async with database.write() as tx:
        await inbox.prune(tx, now - _UPDATE_KEYS_KEPT)
        await invitations.prune(tx, now)
        await offers.prune(tx, now - _OFFERS_KEPT)
        await exercises.prune(tx, now - _OPEN_EXERCISES_KEPT)
        await speaking_drafts.prune(tx, now - HELD_FOR)
        await endpoint_calls.prune(tx, (now - _UPDATE_KEYS_KEPT).date())
        await operations.prune_failures(tx, (now - _UPDATE_KEYS_KEPT).date())
