from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from coach.conversation.service import Conversation
from coach.correction.gate import Gate
from coach.engines.metered import Use
from coach.reception import Reception
from coach.turn import Turn
from store.database import Database

Clock = Callable[[], datetime]


@dataclass(frozen=True)
class Coach:
    """Everything that a handler may call."""

    database: Database
    clock: Clock
    endpoint_uses: frozenset[Use]
    reception: Reception
    gate: Gate
    conversation: Conversation

    def turn(self, learner_id: int, update_key: str) -> Turn:
        return Turn(self.database, learner_id, update_key, self.clock())
