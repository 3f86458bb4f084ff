"""Cards that are reviewed by being used in chat."""

from collections.abc import Collection
from datetime import date, datetime

from sqlalchemy import select

from domain.cards import Card
from domain.reviews import CHAT
from store.cards import load, owned_by
from store.database import Tx
from store.reviews import undo as undo_review
from store.tables import cards, reviews


async def due_among(tx: Tx, learner_id: int, today: date, keys: Collection[str]) -> list[Card]:
    # The keys' own index is the short way; the planner would walk every due card instead.
    found = await load(tx, owned_by(learner_id).where(cards.c.key.in_(keys)))
    return [card for card in found if not card.suspended and card.progress.due and card.progress.due <= today]


async def undo(tx: Tx, learner_id: int, day: date, said_at: datetime) -> None:
    """Those of one message, unless the card has been reviewed again."""
    these = (reviews.c.learner_id == learner_id, reviews.c.day == day, reviews.c.format == CHAT)
    query = select(reviews.c.id, reviews.c.card_id).where(*these, reviews.c.created_at == said_at)
    for review_id, card_id in await tx.execute(query):
        await undo_review(tx, card_id, review_id)
