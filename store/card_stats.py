"""Counts over a learner's cards and reviews."""

import asyncio
from collections import Counter
from datetime import date

from sqlalchemy import func, select

from domain.cards import Card, Progress, Rating
from domain.reviews import CHAT, Answer, is_test
from store.cards import load, owned_by
from store.codec import decode
from store.database import Tx
from store.reviews import latest_rating
from store.tables import cards, reviews


async def count_by(tx: Tx, learner_id: int, column: str) -> Counter[str]:
    query = select(cards.c[column], func.count()).where(cards.c.learner_id == learner_id).group_by(cards.c[column])
    return Counter(dict((await tx.execute(query)).all()))


async def all_progress(tx: Tx, learner_id: int) -> list[Progress]:
    query = select(cards.c.progress).where(cards.c.learner_id == learner_id)
    return [decode(Progress, stored) for stored in await tx.scalars(query)]


async def newest(tx: Tx, learner_id: int, limit: int) -> list[Card]:
    return await load(tx, owned_by(learner_id).order_by(cards.c.id.desc()).limit(limit))


async def troublesome(tx: Tx, learner_id: int, ease_below: float, least_difficulty: int, limit: int) -> list[Card]:
    is_trouble = (cards.c.ease < ease_below) | (cards.c.difficulty >= least_difficulty)
    query = owned_by(learner_id).where(is_trouble, ~cards.c.suspended)
    return await load(tx, query.order_by(cards.c.ease, cards.c.difficulty.desc()).limit(limit))


async def reviews_by_day(tx: Tx, learner_id: int, first: date) -> dict[date, int]:
    query = select(reviews.c.day, func.count()).where(reviews.c.learner_id == learner_id, reviews.c.day >= first)
    return dict((await tx.execute(query.group_by(reviews.c.day))).all())


async def used_in_chat(tx: Tx, learner_id: int, day: date) -> list[str]:
    query = select(cards.c.english).join(reviews, reviews.c.card_id == cards.c.id)
    return list(
        await tx.scalars(
            query.where(reviews.c.learner_id == learner_id, reviews.c.day == day, reviews.c.format == CHAT)
        )
    )


async def answers_since(tx: Tx, learner_id: int, first: date) -> list[tuple[int, int, Answer]]:
    """The reviews of the cards that still exist, oldest first, each after its card's id and number of reviews."""
    columns = (reviews.c.day, latest_rating(), reviews.c.format, reviews.c.scheduler)
    query = select(cards.c.id, cards.c.review_count, *columns).join(reviews, reviews.c.card_id == cards.c.id)
    query = query.where(reviews.c.learner_id == learner_id, cards.c.learner_id == learner_id, reviews.c.day >= first)
    rows = (await tx.execute(query.order_by(reviews.c.day, reviews.c.created_at, reviews.c.id))).all()

    def decoded() -> list[tuple[int, int, Answer]]:
        return [(row[0], row[1], Answer(row[2], Rating(row[3]), is_test(row[4], row[5]))) for row in rows]

    return await asyncio.to_thread(decoded)
