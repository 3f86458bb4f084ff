"""Choosing a book and its pace, and saying how far along it is."""

from dataclasses import dataclass, replace
from typing import Any

from coach.lexicon.lexicon import Lexicon
from coach.reminders.preferences import start_by_default
from coach.scheduling.book_pace import Standing, count_mastered, standing_of
from coach.scheduling.study_day import study_day
from coach.turn import Turn
from domain.books import BookPlan
from store import books, learners


@dataclass(frozen=True)
class Overview:
    standing: Standing
    mastered: int


async def overview(turn: Turn, lexicon: Lexicon) -> Overview | None:
    async with turn.read() as tx:
        learner = await learners.get(tx, turn.learner_id)
        standing = await standing_of(tx, learner, lexicon.books, study_day(turn.now, learner.timezone))
        return Overview(standing, await count_mastered(tx, learner, standing)) if standing else None


async def change_plan(turn: Turn, **fields: Any) -> None:
    """A new book keeps the cards, the pace and what the placement test found, but not the old one's exam date."""
    async with turn.database.write() as tx:
        learner = await learners.get(tx, turn.learner_id)
        plan = await books.plan_of(tx, learner.id) or BookPlan()
        if (book := fields.get("book", plan.book)) != plan.book:
            if book and learner.target_exam in (None, plan.book):
                await learners.change(tx, learner.id, target_exam=book)
            plan = replace(plan, exam_date=None)
        await books.save_plan(tx, learner.id, replace(plan, **fields))
        await start_by_default(tx, learner, turn.now)
