"""Work out a learner's progress through their word book, and how many new words to give them today."""

import asyncio
import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from coach.lexicon.books import Books, BookWord
from coach.scheduling.backlog import new_cards_wait
from coach.scheduling.schedulers import mastery
from domain.books import BookPlan
from domain.cards import Mastery
from domain.exams import EXAMS
from domain.learner import Learner
from store import books, cards
from store.database import Tx

FEWEST_A_DAY, MOST_A_DAY = 5, 150
_DAYS_KEPT_FOR_REVISION = 7
_MOST_A_DAY_TO_KEEP_THEM = 60


@dataclass(frozen=True)
class Standing:
    book: str
    plan: BookPlan
    today: date
    total: int
    learned: Sequence[str]  # the keys of the book's words that are cards
    left: Sequence[BookWord]
    done_today: int
    is_held_back: bool  # by a backlog of reviews

    @property
    def name(self) -> str:
        return EXAMS[self.book].name

    @property
    def deck(self) -> str:
        return deck_of(self.book)

    @property
    def skipped(self) -> int:
        return self.total - len(self.learned) - len(self.left)

    @property
    def days_to_exam(self) -> int | None:
        exam = self.plan.exam_date
        return (exam - self.today).days if exam and exam > self.today else None

    @property
    def per_day(self) -> int:
        """New words a day: as planned, or enough to finish before an exam, and a week early where that is bearable."""
        days = self.days_to_exam
        if days is None:
            return self.plan.per_day
        words, early = len(self.left) + self.done_today, days - _DAYS_KEPT_FOR_REVISION
        if early > 0 and words <= early * _MOST_A_DAY_TO_KEEP_THEM:
            days = early
        return min(max(math.ceil(words / days), FEWEST_A_DAY), MOST_A_DAY)

    @property
    def room_today(self) -> int:
        return 0 if self.is_held_back else min(max(self.per_day - self.done_today, 0), len(self.left))

    @property
    def last_day(self) -> date:
        return self.today + timedelta(math.ceil((len(self.left) - self.room_today) / self.per_day))


def deck_of(book: str) -> str:
    return f"{EXAMS[book].name}词书"


async def standing_of(tx: Tx, learner: Learner, shelf: Books, today: date) -> Standing | None:
    """The learner's progress through their word book. None without a book, or if its dictionary is now off."""
    plan = await books.plan_of(tx, learner.id)
    if not (plan and plan.book and (words := await asyncio.to_thread(shelf.words, plan.book))):
        return None
    owned, marks = await cards.ids_by_key(tx, learner.id), await books.marks_of(tx, learner.id)
    learned, left = [], []
    for word in words:
        if key := next((key for key in word.keys if key in owned), None):
            learned.append(key)
        elif not marks.get(word.keys[0], word.rank <= plan.known_rank):
            left.append(word)
    done_today = await books.count_added(tx, learner.id, [deck_of(book) for book in EXAMS], today)
    is_held_back = await new_cards_wait(tx, learner, today)
    return Standing(plan.book, plan, today, len(words), learned, left, done_today, is_held_back)


async def count_mastered(tx: Tx, learner: Learner, standing: Standing) -> int:
    progresses = await books.progress_among(tx, learner.id, list(standing.learned))
    return sum(mastery(progress, learner.scheduler) is Mastery.MASTERED for progress in progresses)
