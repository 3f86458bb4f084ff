"""A learner's word book, and the words that they have marked."""

from collections.abc import Mapping
from dataclasses import asdict
from datetime import date

from sqlalchemy import func, select

from domain.books import BookPlan
from domain.cards import Progress
from store.codec import decode
from store.database import Tx, upsert
from store.tables import cards
from store.tables.books import book_plans, word_marks


async def plan_of(tx: Tx, learner_id: int) -> BookPlan | None:
    row = (await tx.execute(select(book_plans).where(book_plans.c.learner_id == learner_id))).first()
    return decode(BookPlan, row._asdict()) if row else None


async def save_plan(tx: Tx, learner_id: int, plan: BookPlan) -> None:
    statement = upsert(tx, book_plans).values(learner_id=learner_id, **asdict(plan))
    await tx.execute(statement.on_conflict_do_update(index_elements=["learner_id"], set_=asdict(plan)))


async def marks_of(tx: Tx, learner_id: int) -> dict[str, bool]:
    """Whether each marked word is known, by its key."""
    query = select(word_marks).where(word_marks.c.learner_id == learner_id).order_by(word_marks.c.key)
    return {row.key: row.is_known for row in await tx.execute(query)}


async def mark(tx: Tx, learner_id: int, marks: Mapping[str, bool]) -> None:
    if marks:
        insert = upsert(tx, word_marks)
        statement = insert.on_conflict_do_update(
            index_elements=["learner_id", "key"], set_={"is_known": insert.excluded.is_known}
        )
        await tx.execute(
            statement, [{"learner_id": learner_id, "key": key, "is_known": known} for key, known in marks.items()]
        )


async def progress_among(tx: Tx, learner_id: int, keys: list[str]) -> list[Progress]:
    query = select(cards.c.progress).where(cards.c.learner_id == learner_id, cards.c.key.in_(keys))
    return [decode(Progress, stored) for stored in await tx.scalars(query)]


async def count_added(tx: Tx, learner_id: int, decks: list[str], day: date) -> int:
    query = select(func.count()).where(
        cards.c.learner_id == learner_id, cards.c.deck.in_(decks), cards.c.created == day
    )
    return await tx.scalar(query) or 0
