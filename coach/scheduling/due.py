"""Count the cards and mistake patterns that are due today. Every screen shows this same count."""

from dataclasses import dataclass
from datetime import date

from coach.scheduling.backlog import CatchUp, catch_up
from domain.learner import Learner
from store import due_cards, mistakes
from store.database import Tx


@dataclass(frozen=True)
class Due:
    cards: int = 0  # the overdue ones too
    patterns: int = 0
    plan: CatchUp | None = None  # while there is a backlog

    @property
    def total(self) -> int:
        return self.cards + self.patterns


NOTHING_DUE = Due()


async def due_today(tx: Tx, learner: Learner, today: date, collection: str = "") -> Due:
    """Count the cards and patterns due today, or for a deck or tag only its cards. Call `begin_day` first."""
    cards = await due_cards.count(tx, learner.id, today, collection)
    if collection:
        return Due(cards)
    return Due(cards, await mistakes.count_due(tx, learner.id, today), await catch_up(tx, learner, today))
