"""The English that the coach sent last in a private chat: a reply, its simpler wording, or a correction."""

from dataclasses import dataclass
from datetime import datetime

from coach.turn import Turn
from domain.events import Event
from store import events, exchanges, learners, offers
from store.database import Tx

_EVENTS_SEARCHED = 20  # for the last private one among those from groups


@dataclass(frozen=True)
class SaidSimply:
    """Kept as an offer, because the chat's history holds only the first wording, from which a script goes on."""

    text: str
    exchange_id: int
    event_id: int  # of the learner's last message before it


async def note_simpler(tx: Tx, turn: Turn, text: str) -> None:
    event = await _last_event(tx, turn.learner_id)
    said = SaidSimply(text, await exchanges.last_id(tx, turn.learner_id), event.id if event else 0)
    await offers.add(tx, turn.learner_id, said, turn.now)


async def last_english(tx: Tx, learner_id: int) -> str:
    """Empty if there is none."""
    learner = await learners.get(tx, learner_id)
    last = await exchanges.last(tx, learner_id)
    exchange_id = await exchanges.last_id(tx, learner_id)
    event = await _open_correction(tx, learner_id, last[1] if last else None)
    reply = ""
    if last and exchange_id >= learner.history_from:
        reply = last[0].reply
        simpler = [
            one for one in await offers.since(tx, learner_id, last[1], SaidSimply) if one.exchange_id == exchange_id
        ]
        if simpler and not (event and event.id > simpler[-1].event_id):
            return simpler[-1].text
    return (event and event.verdict.correction) or reply


async def _open_correction(tx: Tx, learner_id: int, replied_at: datetime | None) -> Event | None:
    """The learner's last message, if it was corrected and no reply has come since."""
    event = await _last_event(tx, learner_id)
    if event is None or not event.verdict.blocked or (replied_at and event.created_at < replied_at):
        return None
    return None if await events.is_followed_up(tx, event.id) else event


async def _last_event(tx: Tx, learner_id: int) -> Event | None:
    return next((one for one in await events.recent(tx, learner_id, _EVENTS_SEARCHED) if one.message_id > 0), None)
