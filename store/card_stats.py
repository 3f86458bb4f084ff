"""Counts over a learner's cards and reviews."""

from collections import Counter
from datetime import date

from sqlalchemy import func, select

from domain.cards import Card, Progress
from domain.reviews import CHAT
from store.cards import load, owned_by
from store.codec import decode
from store.database import Tx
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
