"""Store the value behind a button for a week, and fetch it when the button is tapped."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any, TypeVar

from coach.turn import Turn
from store import offers
from store.codec import to_json
from store.database import Tx

T = TypeVar("T")


@dataclass(frozen=True)
class HeldText:
    """A message kept until the learner says what to do with it."""

    text: str
    message_id: int


async def keep(turn: Turn, value: Any) -> int:
    """Store a value, and give the id for its button. A replay of the turn gets the same id for the same value."""
    content = hashlib.sha256(json.dumps(to_json(value)).encode()).hexdigest()[:16]
    step = f"offer {type(value).__name__} {content}"
    return await turn.once(step, int, lambda tx: offers.add(tx, turn.learner_id, value, turn.now))


async def look(turn: Turn, offer_id: int, kind: type[T]) -> T | None:
    async with turn.read() as tx:
        return await offers.find(tx, turn.learner_id, offer_id, kind)


async def take(turn: Turn, offer_id: int, kind: type[T]) -> T | None:
    """Return the value behind a button and remove it, so that a second tap gets None."""

    async def write(tx: Tx) -> T | None:
        value = await offers.find(tx, turn.learner_id, offer_id, kind)
        if value is not None:
            await offers.remove(tx, offer_id)
        return value

    return await turn.once("take offer", kind | None, write)
