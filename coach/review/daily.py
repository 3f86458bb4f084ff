"""Run /daily: show a sheet of due and new items all at once, and save each as a review."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from coach.cards.books.lessons import next_items
from coach.cards.saving import save_items
from coach.cards.set_choice import unseen_items
from coach.lexicon.lexicon import Lexicon
from coach.lexicon.locate import card_key
from coach.scheduling.backlog import new_cards_wait
from coach.scheduling.book_pace import standing_of
from coach.scheduling.due import NOTHING_DUE, Due, due_today
from coach.scheduling.schedule import begin_day, save_review
from coach.turn import Turn
from domain.cards import Item, Rating, SchedulerName
from domain.learner import Learner
from domain.reviews import DAILY
from store import cards, due_cards, learners, offers
from store.database import Tx

DEFAULT_SIZE, LARGEST_SIZE = 10, 30
_PLACES_FOR_NEW = 3


@dataclass(frozen=True)
class Line:
    item: Item
    card_id: int | None  # None for a new item, which becomes a card when the sheet is done
    review_count: int = 0
    forgotten: bool = False


@dataclass(frozen=True)
class Sheet:
    lines: tuple[Line, ...]
    id: int | None = None  # None when showing it was the review
    deck: str = ""  # for the new items
    due: Due = NOTHING_DUE  # as the sheet is shown


@dataclass(frozen=True)
class SheetDone:
    remembered: int
    forgotten: tuple[str, ...]
    due: Due = NOTHING_DUE


class Daily:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    async def show(self, turn: Turn, size: int) -> Sheet:
        async def write(tx: Tx) -> Sheet:
            learner = await learners.get(tx, turn.learner_id)
            today = await begin_day(tx, learner, turn.now)
            fresh, deck = await self._new_items(tx, learner, today, size)
            due = await due_cards.to_review(tx, learner.id, today, size - min(_PLACES_FOR_NEW, len(fresh), size - 1))
            lines = [Line(card.item, card.id, card.progress.review_count) for card in due]
            sheet = Sheet((*lines, *(Line(item, None) for item in fresh[: size - len(lines)])), deck=deck)
            if learner.scheduler is SchedulerName.EBBINGHAUS:
                await _review_all(tx, turn, learner, sheet)
            else:
                sheet = replace(sheet, id=await offers.add(tx, learner.id, sheet, turn.now))
            return replace(sheet, due=await due_today(tx, learner, today))

        return await turn.once("daily", Sheet, write)

    async def mark(self, turn: Turn, sheet_id: int, index: int, *, forgotten: bool) -> Sheet | None:
        async with turn.database.write() as tx:
            sheet = await offers.find(tx, turn.learner_id, sheet_id, Sheet)
            if sheet is None:
                return None
            lines = (replace(line, forgotten=forgotten) if at == index else line for at, line in enumerate(sheet.lines))
            sheet = replace(sheet, lines=tuple(lines), id=sheet_id)
            await offers.replace(tx, sheet_id, sheet)
            return sheet

    async def finish(self, turn: Turn, sheet_id: int) -> SheetDone | None:
        async def write(tx: Tx) -> SheetDone | None:
            sheet = await offers.find(tx, turn.learner_id, sheet_id, Sheet)
            if sheet is None:
                return None
            learner = await learners.get(tx, turn.learner_id)
            await offers.remove(tx, sheet_id)
            await _review_all(tx, turn, learner, sheet)
            forgotten = tuple(line.item.english for line in sheet.lines if line.forgotten)
            due = await due_today(tx, learner, await begin_day(tx, learner, turn.now))
            return SheetDone(len(sheet.lines) - len(forgotten), forgotten, due)

        return await turn.once("finish daily", SheetDone | None, write)

    async def _new_items(self, tx: Tx, learner: Learner, today: date, most: int) -> tuple[list[Item], str]:
        """Today's words of the learner's book, or else the bank's, and their deck."""
        if await new_cards_wait(tx, learner, today):
            return [], ""
        if standing := await standing_of(tx, learner, self._lexicon.books, today):
            return await next_items(tx, learner, self._lexicon, standing, min(most, standing.room_today)), standing.deck
        return await unseen_items(tx, learner, self._lexicon, most), ""


async def on_open_sheets(tx: Tx, learner: Learner, now: datetime) -> set[str]:
    """The keys of what unfinished sheets have shown in the last day."""
    sheets = await offers.since(tx, learner.id, now - timedelta(days=1), Sheet)
    return {card_key(line.item.english) for sheet in sheets for line in sheet.lines}


async def _review_all(tx: Tx, turn: Turn, learner: Learner, sheet: Sheet) -> None:
    for line in sheet.lines:
        if line.card_id:
            card = await cards.find(tx, learner.id, line.card_id)
        else:
            saved = await save_items(tx, learner, [line.item], turn.now, due_in_days=0, deck=sheet.deck, from_set=True)
            card = (*saved.added, *saved.had)[0]
        if card and card.progress.review_count == line.review_count:  # else it was reviewed since the sheet was shown
            await save_review(tx, learner, card, turn.now, Rating.FORGOT if line.forgotten else Rating.GOOD, DAILY)
