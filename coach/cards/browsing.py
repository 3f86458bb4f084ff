"""/words: paging through cards, and changing one."""

import asyncio
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum

from coach.cards.filter_query import parse_filter
from coach.lexicon.capitals import CardKeys, keys_for
from coach.lexicon.locate import card_key
from coach.scheduling.book_pace import deck_of
from coach.scheduling.due import Due, due_today
from coach.scheduling.schedule import begin_day_of
from coach.scheduling.schedulers import mastery
from coach.scheduling.study_day import study_day
from coach.text.language import english_words
from coach.text.wording import folded
from coach.turn import Turn
from domain.card_filter import CardFilter
from domain.cards import Card, Item, Mastery
from domain.exams import EXAMS
from store import books, card_search, cards, learners
from store.database import Tx

PAGE_SIZE = 8


class Field(StrEnum):
    ENGLISH = "english"
    CHINESE = "chinese"
    EXAMPLE = "example"
    NOTE = "note"
    DECK = "deck"
    TAGS = "tags"


_LONGEST = {Field.DECK: 40, Field.TAGS: 100}
LONGEST_TEXT = 300


class RefusedEdit(Exception):
    """The message is for the learner."""


@dataclass(frozen=True)
class CardView:
    card: Card
    mastery: Mastery
    today: date


@dataclass(frozen=True)
class Page:
    views: tuple[CardView, ...]
    number: int
    page_count: int
    total: int
    wanted: CardFilter
    due: Due


async def page_of(turn: Turn, query: str, number: int) -> Page:
    await begin_day_of(turn)
    async with turn.read() as tx:
        learner = await learners.get(tx, turn.learner_id)
        today = study_day(turn.now, learner.timezone)
        wanted = parse_filter(query, today)
        if wanted.text and wanted.text in await card_search.collections(tx, learner.id):
            wanted = replace(wanted, text="", collection=wanted.text)
        texts = await card_search.texts(tx, learner.id, wanted, today) if wanted.text else None
        ids = None if texts is None else await asyncio.to_thread(_containing, wanted.text, texts)
        total = await card_search.count(tx, learner.id, wanted, today) if ids is None else len(ids)
        page_count = max(-(-total // PAGE_SIZE), 1)
        number = min(number, page_count - 1)
        start = number * PAGE_SIZE
        if ids is None:
            found = await card_search.page(tx, learner.id, wanted, today, start, PAGE_SIZE)
        else:
            found = await card_search.with_ids(tx, ids[start : start + PAGE_SIZE])
        due = await due_today(tx, learner, today)
    views = (CardView(card, mastery(card.progress, learner.scheduler), today) for card in found)
    return Page(tuple(views), number, page_count, total, wanted, due)


def _containing(text: str, texts: Sequence[tuple[int, str, str]]) -> list[int]:
    sought = folded(text)
    return [card_id for card_id, english, chinese in texts if sought in folded(english) or sought in folded(chinese)]


async def collections(turn: Turn) -> list[str]:
    async with turn.read() as tx:
        return await card_search.collections(tx, turn.learner_id)


async def view(turn: Turn, card_id: int) -> CardView | None:
    async with turn.read() as tx:
        learner = await learners.get(tx, turn.learner_id)
        card = await cards.find(tx, learner.id, card_id)
    if card is None:
        return None
    return CardView(card, mastery(card.progress, learner.scheduler), study_day(turn.now, learner.timezone))


async def suspend(turn: Turn, card_id: int, *, suspended: bool) -> None:
    async with turn.database.write() as tx:
        if await cards.find(tx, turn.learner_id, card_id):
            await cards.set_suspended(tx, card_id, suspended)


async def delete(turn: Turn, card_id: int) -> None:
    async with turn.database.write() as tx:
        if card := await cards.find(tx, turn.learner_id, card_id):
            await cards.remove(tx, card_id)
            if card.deck in map(deck_of, EXAMS):  # or the book would teach it again at once
                await books.mark(tx, turn.learner_id, {card_key(card.item.english): True})


async def set_meaning(turn: Turn, card_id: int, item: Item, replacing: Collection[Item]) -> None:
    """A note that came with none of the senses is the learner's own, and stays."""
    async with turn.database.write() as tx:
        if card := await cards.find(tx, turn.learner_id, card_id):
            is_own_note = all(card.item.note != sense.note for sense in (item, *replacing)) and card.item.note
            item = replace(item, english=card.item.english, note=card.item.note if is_own_note else item.note)
            await cards.set_item(tx, card_id, None, item)


async def edit(turn: Turn, card_id: int, field: Field, text: str) -> None:
    """An empty text clears the field. The card keeps its schedule."""
    text, longest = " ".join(text.split()), _LONGEST.get(field, LONGEST_TEXT)
    if len(text) > longest:
        raise RefusedEdit(f"太长了，最多 {longest} 个字符。")
    async with turn.database.write() as tx:
        card = await cards.find(tx, turn.learner_id, card_id)
        if card is None:
            raise RefusedEdit("这张卡片已经删除了。")
        if field is Field.DECK:
            await cards.set_deck(tx, card_id, text)
        elif field is Field.TAGS:
            await cards.set_tags(tx, card_id, re.findall(r"[^\s#＃,，、]+", text))
        else:
            await _edit_item(tx, turn.learner_id, card, field, text)


async def _edit_item(tx: Tx, learner_id: int, card: Card, field: Field, text: str) -> None:
    """What was derived from the old text goes with it."""
    item, key = card.item, None
    match field:
        case Field.ENGLISH if not english_words(text):
            raise RefusedEdit("这里要填英文。")
        case Field.ENGLISH:
            alike = await cards.by_keys(tx, learner_id, keys_for(text))
            others = {taken: other.item for taken, other in alike.items() if other.id != card.id}
            if (key := CardKeys(others).key_of(Item(text, item.chinese))) in others:
                raise RefusedEdit("已经有这张卡片了。")
            is_same_word = card_key(text) == card_key(item.english)
            item = replace(item, english=text, pronunciation=item.pronunciation if is_same_word else "")
        case Field.CHINESE:
            item = replace(item, chinese=text)
        case Field.EXAMPLE:
            item = replace(item, example=text, example_chinese="", faulty="")
        case _:
            item = replace(item, note=text)
    await cards.set_item(tx, card.id, key, item)
