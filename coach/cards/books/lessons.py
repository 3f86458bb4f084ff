"""Handing out a book's next words: a few to read in /new, or enough to fill a round of /review."""

import asyncio
from dataclasses import dataclass
from itertools import islice

from coach.cards.saving import save_items
from coach.lexicon.lexicon import Lexicon
from coach.lexicon.locate import card_key
from coach.scheduling.book_pace import Standing, standing_of
from coach.scheduling.schedule import begin_day
from coach.turn import Turn
from domain.cards import Card, Item
from domain.learner import Learner
from store import books, cards, due_cards, learners, offers
from store.database import Tx

LESSON_SIZE = 5


@dataclass(frozen=True)
class BookLesson:
    """Empty when the day's words are done, the book is, or reviews must come first."""

    cards: tuple[Card, ...] = ()
    id: int = 0


async def next_items(tx: Tx, learner: Learner, lexicon: Lexicon, standing: Standing, count: int) -> list[Item]:
    """A word that the dictionary cannot explain is skipped for good."""
    items: list[Item] = []
    words = iter(standing.left)
    while batch := list(islice(words, count - len(items))):
        found = await asyncio.to_thread(list, lexicon.items_for([word.english for word in batch]))
        for word, item in zip(batch, found, strict=True):
            if item and card_key(item.english) in word.keys:
                items.append(item)
            else:
                await books.mark(tx, learner.id, {word.keys[0]: True})
    return items


async def teach(turn: Turn, lexicon: Lexicon, *, is_extra: bool = False) -> BookLesson:
    """Its cards are due today. An extra lesson goes past the day's number, but not past a backlog."""

    async def write(tx: Tx) -> BookLesson:
        learner, standing = await _standing(tx, turn, lexicon)
        if standing is None or standing.is_held_back:
            return BookLesson()
        count = LESSON_SIZE if is_extra else min(LESSON_SIZE, standing.room_today)
        added = await _add(tx, turn, learner, lexicon, standing, count)
        return BookLesson(added, await offers.add(tx, learner.id, BookLesson(added), turn.now) if added else 0)

    return await turn.once("book lesson", BookLesson, write)


async def skip_known(turn: Turn, lexicon: Lexicon, lesson_id: int, card_id: int) -> BookLesson | None:
    """The lesson with the book's next word in place of that one. None if it has been reviewed or skipped since."""

    async def write(tx: Tx) -> BookLesson | None:
        lesson = await offers.find(tx, turn.learner_id, lesson_id, BookLesson)
        card = await cards.find(tx, turn.learner_id, card_id)
        if not (lesson and card) or card.progress.review_count or card_id not in [one.id for one in lesson.cards]:
            return None
        await cards.remove(tx, card_id)
        await books.mark(tx, turn.learner_id, {card_key(card.item.english): True})
        learner, standing = await _standing(tx, turn, lexicon)
        has_next = standing and standing.deck == card.deck and not standing.is_held_back
        fresh = await _add(tx, turn, learner, lexicon, standing, 1) if standing and has_next else ()
        shown = tuple(new for old in lesson.cards for new in (fresh if old.id == card_id else (old,)))
        await offers.replace(tx, lesson_id, BookLesson(shown))
        return BookLesson(shown, lesson_id)

    return await turn.once("skip known word", BookLesson | None, write)


async def fill_round(turn: Turn, lexicon: Lexicon, size: int, collection: str) -> int:
    """Gives today's words the places that due cards leave in a round, and says how many that was."""

    async def write(tx: Tx) -> int:
        learner, standing = await _standing(tx, turn, lexicon)
        if standing is None or collection not in ("", standing.deck):
            return 0
        free = size - await due_cards.count(tx, learner.id, standing.today, collection)
        return len(await _add(tx, turn, learner, lexicon, standing, max(min(free, standing.room_today), 0)))

    async with turn.read() as tx:
        plan = await books.plan_of(tx, turn.learner_id)
    return await turn.once("book words for a round", int, write) if plan and plan.book else 0


async def _standing(tx: Tx, turn: Turn, lexicon: Lexicon) -> tuple[Learner, Standing | None]:
    learner = await learners.get(tx, turn.learner_id)
    return learner, await standing_of(tx, learner, lexicon.books, await begin_day(tx, learner, turn.now))


async def _add(
    tx: Tx, turn: Turn, learner: Learner, lexicon: Lexicon, standing: Standing, count: int
) -> tuple[Card, ...]:
    items = await next_items(tx, learner, lexicon, standing, count)
    return (await save_items(tx, learner, items, turn.now, due_in_days=0, deck=standing.deck, from_set=True)).added
