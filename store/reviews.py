"""The log of answers. A review is read back with its latest rating."""

import asyncio
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Dialect, Row, Select, delete, func, insert, select

from domain.cards import Rating
from domain.reviews import Review
from store import bulk
from store.cards import progress_before, set_reviewed
from store.codec import decode
from store.database import Tx
from store.tables import reratings, reviews


async def add(tx: Tx, learner_id: int, review: Review) -> int:
    statement = insert(reviews).values(_row(learner_id, review)).returning(reviews.c.id)
    review_id: int = (await tx.execute(statement)).scalar_one()
    return review_id


def encode(dialect: Dialect, learner_id: int, answers: Iterable[Review]) -> bulk.Encoded:
    return bulk.encode(dialect, reviews, (_row(learner_id, review) for review in answers))


async def last_ids(tx: Tx, learner_id: int, count: int) -> list[int]:
    """Oldest first."""
    query = select(reviews.c.id).where(reviews.c.learner_id == learner_id).order_by(reviews.c.id.desc())
    return list(await tx.scalars(query.limit(count)))[::-1]


async def rerate(tx: Tx, review_id: int, rating: Rating, now: datetime) -> None:
    await tx.execute(insert(reratings).values(review_id=review_id, created_at=now, rating=rating))


async def undo(tx: Tx, card_id: int, review_id: int) -> bool:
    """For one that never took place. False if the card has been reviewed again."""
    before = await progress_before(tx, card_id, review_id)
    if before:
        await set_reviewed(tx, card_id, 0, before, before)
        await tx.execute(delete(reviews).where(reviews.c.id == review_id))
    return before is not None


async def find(tx: Tx, learner_id: int, review_id: int) -> Review | None:
    rows = (await tx.execute(_of(learner_id).where(reviews.c.id == review_id))).all()
    return next(iter(_decoded(rows)), None)


async def everything(tx: Tx, learner_id: int) -> list[Review]:
    rows = (await tx.execute(_of(learner_id).order_by(reviews.c.id))).all()
    return await asyncio.to_thread(_decoded, rows)


def _row(learner_id: int, review: Review) -> dict[str, Any]:
    row = vars(review) | {"learner_id": learner_id}
    del row["id"]
    return row


def latest_rating() -> ColumnElement[int]:
    changes = select(reratings.c.rating).where(reratings.c.review_id == reviews.c.id)
    latest = changes.order_by(reratings.c.id.desc()).limit(1).scalar_subquery()
    return func.coalesce(latest, reviews.c.rating)


def _of(learner_id: int) -> Select[*tuple[Any, ...]]:
    return select(reviews, latest_rating().label("latest")).where(reviews.c.learner_id == learner_id)


def _decoded(rows: Sequence[Row[*tuple[Any, ...]]]) -> list[Review]:
    return [decode(Review, row._asdict() | {"rating": row.latest}) for row in rows]
