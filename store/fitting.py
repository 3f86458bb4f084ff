"""Whose FSRS weights are due to be fitted, and storing what follows from new ones."""

from collections.abc import Mapping, Sequence
from datetime import date

from sqlalchemy import bindparam, func, select, update

from store.database import Tx
from store.tables import cards, learners, reviews


async def active_since(tx: Tx, day: date) -> list[int]:
    return list(await tx.scalars(select(learners.c.id).where(learners.c.admitted_on >= day)))


async def count_unfitted(tx: Tx, learner_id: int) -> int:
    through = select(learners.c.fitted_through).where(learners.c.id == learner_id).scalar_subquery()
    return await tx.scalar(select(func.count()).where(reviews.c.learner_id == learner_id, reviews.c.id > through)) or 0


async def claim(tx: Tx, learner_id: int) -> bool:
    """Note that a fit will read all the reviews so far. False if another has just done so."""
    last = select(func.max(reviews.c.id)).where(reviews.c.learner_id == learner_id).scalar_subquery()
    statement = update(learners).where(learners.c.id == learner_id, learners.c.fitted_through < last)
    return await tx.scalar(statement.values(fitted_through=last).returning(learners.c.id)) is not None


async def set_memories(tx: Tx, memories: Mapping[tuple[int, int], Sequence[float]]) -> None:
    """FSRS's stability and difficulty, by a card's id and number of reviews. One reviewed since is left alone."""
    query = select(cards.c.id, cards.c.review_count, cards.c.progress)
    rows = [
        {"card": card_id, "progress": progress | {"stability_days": memory[0], "fsrs_difficulty": memory[1]}}
        for card_id, count, progress in await tx.execute(query.where(cards.c.id.in_([id_ for id_, _ in memories])))
        if (memory := memories.get((card_id, count)))
    ]
    if rows:
        await tx.execute(update(cards).where(cards.c.id == bindparam("card")), rows)
