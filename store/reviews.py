"""The log of answers. A review is read back with its latest rating."""

from dataclasses import asdict
from datetime import datetime
from typing import Any

from sqlalchemy import Select, insert, select

from domain.cards import Rating
from domain.reviews import Review
from store.codec import decode
from store.database import Tx
from store.tables import reratings, reviews


async def add(tx: Tx, learner_id: int, review: Review) -> int:
    row = asdict(review) | {"learner_id": learner_id}
    del row["id"]
    review_id: int = (await tx.execute(insert(reviews).values(row).returning(reviews.c.id))).scalar_one()
    return review_id


async def rerate(tx: Tx, review_id: int, rating: Rating, now: datetime) -> None:
    await tx.execute(insert(reratings).values(review_id=review_id, created_at=now, rating=rating))


async def find(tx: Tx, learner_id: int, review_id: int) -> Review | None:
    return next(iter(await _load(tx, _of(learner_id).where(reviews.c.id == review_id))), None)


async def everything(tx: Tx, learner_id: int) -> list[Review]:
    return await _load(tx, _of(learner_id).order_by(reviews.c.id))


def _of(learner_id: int) -> Select[*tuple[Any, ...]]:
    changes = select(reratings.c.rating).where(reratings.c.review_id == reviews.c.id)
    latest = changes.order_by(reratings.c.id.desc()).limit(1).scalar_subquery()
    return select(reviews, latest.label("rerated")).where(reviews.c.learner_id == learner_id)


async def _load(tx: Tx, query: Select[*tuple[Any, ...]]) -> list[Review]:
    return [decode(Review, row._asdict() | {"rating": row.rerated or row.rating}) for row in await tx.execute(query)]
