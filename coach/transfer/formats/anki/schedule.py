"""Converts Anki's scheduling data to our due dates, ratings and progress."""

from collections.abc import Sequence
from datetime import date, timedelta
from enum import IntEnum
from typing import NamedTuple

from coach.transfer.formats.anki.collection import Collection, json_object
from coach.transfer.formats.common.progress import Memory
from domain.cards import Rating
from domain.reviews import Review

SUSPENDED = -1  # a queue; the lower ones are buried, which ends with the day
BUTTONS = {1: Rating.FORGOT, 2: Rating.HARD, 3: Rating.GOOD, 4: Rating.EASY}

_FIRST_SCHEDULER_STEPS = {1: Rating.FORGOT, 2: Rating.GOOD, 3: Rating.EASY}
_SECONDS_FROM = 10**8  # a due below this is a day's number


class Stage(IntEnum):
    NEW = 0
    LEARNING = 1
    REVIEW = 2
    RELEARNING = 3


class Logged(IntEnum):
    """The kinds of row in `revlog` that are answers. The later kinds record a date set by hand."""

    LEARNING = 0
    REVIEW = 1
    RELEARNING = 2
    FILTERED = 3


class AnkiCard(NamedTuple):
    """A row of `cards`, under Anki's names."""

    id: int
    nid: int
    did: int
    ord: int
    type: int
    queue: int
    due: int
    ivl: int
    factor: int
    reps: int
    lapses: int
    odue: int  # in a filtered deck, the due and the deck that it will go back to
    odid: int
    data: str


def due_of(card: AnkiCard, collection: Collection) -> date | None:
    if card.type == Stage.NEW:
        return None  # its due is a place in the queue
    due = card.odue if card.odid and card.odue else card.due
    return collection.day_at(due) if due >= _SECONDS_FROM else collection.day_numbered(due)


def rating_of(button: int, kind: int, collection: Collection) -> Rating | None:
    if kind > Logged.FILTERED:
        return None
    had_three_buttons = collection.has_first_scheduler and kind in (Logged.LEARNING, Logged.RELEARNING)
    return (_FIRST_SCHEDULER_STEPS if had_three_buttons else BUTTONS).get(button, BUTTONS.get(button))


def memory_of(
    card: AnkiCard, due: date | None, own: Sequence[Review], reviews: Sequence[Review], today: date
) -> Memory:
    """Read an Anki card's progress. `own` are this card's reviews, and `reviews` those of the whole note."""
    if card.type == Stage.NEW:
        return Memory()
    days = min(max(card.ivl, 1), 36_500) if card.type == Stage.REVIEW else 1
    if not (card.reps or own) and days == 1:  # never seen, and given a date by hand
        return Memory(due)
    state = json_object(card.data)
    return Memory(
        due=due,
        last_reviewed=own[-1].day if own else due and min(due - timedelta(days), today),
        review_count=card.reps,
        difficulty=card.lapses + 1,
        interval_days=days,
        ease=card.factor / 1000,
        stability_days=_number(state.get("s")),
        fsrs_difficulty=_number(state.get("d")),
        history=[(review.day, review.rating) for review in reviews],
    )


def _number(value: object) -> float | None:
    return value if isinstance(value, int | float) and value > 0 else None
