import asyncio
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, Dialect, Select, bindparam, delete, insert, select, update

from domain.cards import Card, Item, Progress
from store import bulk
from store.codec import decode, to_json
from store.database import Tx
from store.tables import card_tags, cards

_ITEM_COLUMNS = ("english", "chinese", "type", "category", "level")
_MOST_PARAMETERS = 5000
_DECODED_IN_PLACE = 500  # more would hold up other learners


async def add(tx: Tx, learner_id: int, key: str, card: Card) -> int:
    statement = insert(cards).values(row_of(learner_id, key, card)).returning(cards.c.id)
    card_id: int = (await tx.execute(statement)).scalar_one()
    await _add_tags(tx, card_id, card.tags)
    return card_id


def row_of(learner_id: int, key: str, card: Card) -> dict[str, Any]:
    own = {
        "learner_id": learner_id,
        "key": key,
        "created": card.created,
        "deck": card.deck,
        "suspended": card.suspended,
        "from_set": card.from_set,
    }
    return own | _item_columns(card.item) | _progress_columns(card.progress)


def encode(dialect: Dialect, learner_id: int, by_key: Mapping[str, Card]) -> bulk.Encoded:
    return bulk.encode(dialect, cards, (row_of(learner_id, key, card) for key, card in by_key.items()))


def encode_tags(dialect: Dialect, tagged: Iterable[tuple[int, str]]) -> bulk.Encoded:
    return bulk.encode(dialect, card_tags, ({"card_id": card_id, "tag": tag} for card_id, tag in tagged))


async def ids_by_key(tx: Tx, learner_id: int) -> dict[str, int]:
    query = select(cards.c.key, cards.c.id).where(cards.c.learner_id == learner_id)
    return {row.key: row.id for row in await tx.execute(query)}


async def set_contents(tx: Tx, changed: Iterable[Card]) -> None:
    await _change_each(tx, [{"card": card.id, "deck": card.deck, **_item_columns(card.item)} for card in changed])


async def set_progresses(tx: Tx, changed: Iterable[Card]) -> None:
    """From outside, so that the last review here can no longer be rated again."""
    await _change_each(
        tx, [{"card": card.id, "last_review_id": None, **_progress_columns(card.progress)} for card in changed]
    )


async def find(tx: Tx, learner_id: int, card_id: int) -> Card | None:
    return next(iter(await load(tx, owned_by(learner_id).where(cards.c.id == card_id))), None)


async def find_by_key(tx: Tx, learner_id: int, key: str) -> Card | None:
    return next(iter(await load(tx, owned_by(learner_id).where(cards.c.key == key))), None)


async def by_keys(tx: Tx, learner_id: int, keys: Collection[str]) -> dict[str, Card]:
    query = select(cards.c.id, cards.c.key).where(cards.c.learner_id == learner_id, cards.c.key.in_(keys))
    found = {row.id: row.key for row in await tx.execute(query)}
    return (
        {found[card.id]: card for card in await load(tx, select(cards).where(cards.c.id.in_(found)))} if found else {}
    )


async def keys_among(tx: Tx, learner_id: int, keys: Collection[str]) -> set[str]:
    query = select(cards.c.key).where(cards.c.learner_id == learner_id, cards.c.key.in_(keys))
    return set(await tx.scalars(query))


async def everything(tx: Tx, learner_id: int) -> list[Card]:
    return await load(tx, owned_by(learner_id).order_by(cards.c.id))


async def added_around(tx: Tx, learner_id: int, card_id: int, count: int) -> list[Card]:
    """Cards added together are on one theme, which makes them fair wrong options."""
    query = owned_by(learner_id).where(cards.c.id >= card_id - count // 2, cards.c.id != card_id)
    return await load(tx, query.order_by(cards.c.id).limit(count))


async def set_item(tx: Tx, card_id: int, key: str | None, item: Item) -> None:
    """With no key, the card keeps its own."""
    await _change(tx, card_id, **({"key": key} if key else {}), **_item_columns(item))


async def set_deck(tx: Tx, card_id: int, deck: str) -> None:
    await _change(tx, card_id, deck=deck)


async def set_suspended(tx: Tx, card_id: int, suspended: bool) -> None:
    await _change(tx, card_id, suspended=suspended)


async def set_tags(tx: Tx, card_id: int, tags: Sequence[str]) -> None:
    await tx.execute(delete(card_tags).where(card_tags.c.card_id == card_id))
    await _add_tags(tx, card_id, tags)


async def set_reviewed(tx: Tx, card_id: int, review_id: int, before: Progress, after: Progress) -> None:
    await _change(tx, card_id, last_review_id=review_id, progress_before=to_json(before), **_progress_columns(after))


async def progress_before(tx: Tx, card_id: int, review_id: int) -> Progress | None:
    """None unless that review is still the card's latest."""
    query = select(cards.c.progress_before).where(cards.c.id == card_id, cards.c.last_review_id == review_id)
    stored = await tx.scalar(query)
    return decode(Progress, stored) if stored else None


async def set_due(tx: Tx, card_ids: Sequence[int], due: date) -> None:
    await tx.execute(update(cards).where(cards.c.id.in_(card_ids)).values(due=due))


async def back_to_waiting(tx: Tx, learner_id: int, due: date) -> None:
    """Take the unseen cards that are due on that day out of the schedule."""
    chosen = (cards.c.learner_id == learner_id, cards.c.due == due, cards.c.review_count == 0)
    await tx.execute(update(cards).where(*chosen).values(due=None))


async def remove(tx: Tx, card_id: int) -> None:
    await tx.execute(delete(cards).where(cards.c.id == card_id))


def owned_by(learner_id: int) -> Select[*tuple[Any, ...]]:
    return select(cards).where(cards.c.learner_id == learner_id)


def in_collection(name: str) -> ColumnElement[bool]:
    tagged = select(card_tags.c.card_id).where(card_tags.c.card_id == cards.c.id, card_tags.c.tag == name)
    return (cards.c.deck == name) | tagged.exists()


async def load(tx: Tx, query: Select[*tuple[Any, ...]], values: Mapping[str, Any] | None = None) -> list[Card]:
    rows = [row._asdict() for row in await tx.execute(query, values)]
    tags = defaultdict(list)
    for start in range(0, len(rows), _MOST_PARAMETERS):
        ids = [row["id"] for row in rows[start : start + _MOST_PARAMETERS]]
        for card_id, tag in await tx.execute(select(card_tags).where(card_tags.c.card_id.in_(ids))):
            tags[card_id].append(tag)

    def decoded() -> list[Card]:
        return [_card(row, sorted(tags[row["id"]])) for row in rows]

    return await asyncio.to_thread(decoded) if len(rows) > _DECODED_IN_PLACE else decoded()


def _card(row: dict[str, Any], tags: list[str]) -> Card:
    item = row["details"] | {name: row[name] for name in _ITEM_COLUMNS}
    return decode(Card, row | {"item": item, "progress": row["progress"] | {"due": row["due"]}, "tags": tags})


def _item_columns(item: Item) -> dict[str, Any]:
    details = to_json(item)
    return {name: details.pop(name) for name in _ITEM_COLUMNS} | {"details": details}


def _progress_columns(progress: Progress) -> dict[str, Any]:
    repeated = {name: getattr(progress, name) for name in ("due", "ease", "review_count", "difficulty")}
    return repeated | {"progress": to_json(progress)}


async def _change(tx: Tx, card_id: int, **columns: Any) -> None:
    await tx.execute(update(cards).where(cards.c.id == card_id).values(columns))


async def _change_each(tx: Tx, rows: list[dict[str, Any]]) -> None:
    for start in range(0, len(rows), _MOST_PARAMETERS):
        await tx.execute(update(cards).where(cards.c.id == bindparam("card")), rows[start : start + _MOST_PARAMETERS])


async def _add_tags(tx: Tx, card_id: int, tags: Sequence[str]) -> None:
    if tags:
        await tx.execute(insert(card_tags), [{"card_id": card_id, "tag": tag} for tag in dict.fromkeys(tags)])
