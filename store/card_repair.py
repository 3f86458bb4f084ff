"""What the repair of garbled cards reads and writes."""

from sqlalchemy import select, update

from domain.cards import Item
from store.database import Tx
from store.tables import cards, reviews


async def sides(tx: Tx, learner_id: int) -> list[Item]:
    """Of every card that is not one bare word, only the English, the Chinese and the pronunciation."""
    query = select(cards.c.english, cards.c.chinese, cards.c.details["pronunciation"].as_string()).where(
        cards.c.learner_id == learner_id
    )
    return [
        Item(english, chinese, pronunciation=sound or "")
        for english, chinese, sound in await tx.execute(query)
        if not english.isalpha()
    ]


async def move_reviews(tx: Tx, learner_id: int, from_card: int, to_card: int) -> None:
    own = (reviews.c.learner_id == learner_id, reviews.c.card_id == from_card)
    await tx.execute(update(reviews).where(*own).values(card_id=to_card))
