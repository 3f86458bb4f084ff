"""What the repair of garbled cards reads and writes."""

from sqlalchemy import select, update

from store.database import Tx
from store.tables import cards, reviews


async def sides(tx: Tx, learner_id: int) -> list[tuple[str, str]]:
    """The English and the Chinese of every card."""
    query = select(cards.c.english, cards.c.chinese).where(cards.c.learner_id == learner_id)
    return [(english, chinese) for english, chinese in await tx.execute(query)]


async def move_reviews(tx: Tx, learner_id: int, from_card: int, to_card: int) -> None:
    own = (reviews.c.learner_id == learner_id, reviews.c.card_id == from_card)
    await tx.execute(update(reviews).where(*own).values(card_id=to_card))
