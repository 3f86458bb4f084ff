"""Listing a learner's cards by a filter. Its text is left to the caller: the two databases fold letters differently."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import ColumnElement, func, select, union_all

from domain.card_filter import CardFilter, DueState
from domain.cards import Card
from store.cards import in_collection, load
from store.database import Tx
from store.tables import card_tags, cards


async def count(tx: Tx, learner_id: int, wanted: CardFilter, today: date) -> int:
    return await tx.scalar(select(func.count()).where(*_conditions(learner_id, wanted, today))) or 0


async def page(tx: Tx, learner_id: int, wanted: CardFilter, today: date, offset: int, limit: int) -> list[Card]:
    """Newest first."""
    query = select(cards).where(*_conditions(learner_id, wanted, today))
    return await load(tx, query.order_by(cards.c.id.desc()).offset(offset).limit(limit))


async def texts(tx: Tx, learner_id: int, wanted: CardFilter, today: date) -> Sequence[tuple[int, str, str]]:
    """Each card's id, English and Chinese, newest first."""
    query = select(cards.c.id, cards.c.english, cards.c.chinese).where(*_conditions(learner_id, wanted, today))
    return [(row[0], row[1], row[2]) for row in await tx.execute(query.order_by(cards.c.id.desc()))]


async def with_ids(tx: Tx, card_ids: Sequence[int]) -> list[Card]:
    """Newest first."""
    return await load(tx, select(cards).where(cards.c.id.in_(card_ids)).order_by(cards.c.id.desc()))


async def collections(tx: Tx, learner_id: int) -> list[str]:
    """Decks and tags, the largest first."""
    decks = select(cards.c.deck.label("name")).where(cards.c.learner_id == learner_id, cards.c.deck != "")
    tags = select(card_tags.c.tag).join(cards).where(cards.c.learner_id == learner_id)
    name = union_all(decks, tags).subquery().c.name
    return list(await tx.scalars(select(name).group_by(name).order_by(func.count().desc(), name)))


def _conditions(learner_id: int, wanted: CardFilter, today: date) -> list[ColumnElement[bool]]:
    conditions = [cards.c.learner_id == learner_id]
    conditions += [cards.c[name] == value for name in ("type", "category", "level") if (value := getattr(wanted, name))]
    if wanted.collection:
        conditions.append(in_collection(wanted.collection))
    if wanted.least_difficulty:
        conditions.append(cards.c.difficulty >= wanted.least_difficulty)
    if wanted.added_since:
        conditions.append(cards.c.created >= wanted.added_since)
    if wanted.state:
        active = ~cards.c.suspended
        by_state = {
            DueState.DUE: active & (cards.c.due <= today),
            DueState.OVERDUE: active & (cards.c.due < today),
            DueState.UPCOMING: active & (cards.c.due > today),
            DueState.UNSEEN: cards.c.review_count == 0,
            DueState.SUSPENDED: ~active,
        }
        conditions.append(by_state[wanted.state])
    return conditions
