"""Handle a backlog of overdue cards: hold new cards back, and plan how to clear it."""

import math
from dataclasses import dataclass
from datetime import date, timedelta

from domain.learner import Learner
from store import card_stats, due_cards, learners
from store.database import Tx

_MOST_OVERDUE = 50
_DAYS_AIMED_AT = 7
_FEWEST_A_DAY, _MOST_EXTRA_A_DAY = 20, 100
_SHARE_THAT_STAYS_DONE = 0.75  # assumed: the rest are missed or new, and come back before the plan ends
_LONGEST_LIST_DUE_AT_ONCE = 50


@dataclass(frozen=True)
class CatchUp:
    per_day: int
    done_today: int
    last_day: date
    days: int  # today among them


async def new_cards_wait(tx: Tx, learner: Learner, today: date) -> bool:
    """Whether new cards, from any source, must wait: true from the start of a backlog until all of it is reviewed."""
    if await _overdue(tx, learner, today) > _MOST_OVERDUE:
        return True
    return learner.backlog_since is not None and await _overdue(tx, learner, min(learner.backlog_since, today)) > 0


async def due_at_once(tx: Tx, learner: Learner, today: date, count: int) -> int:
    """How many cards of a list that the learner adds get a date. Of a long one, the rest wait their turn."""
    if count <= _LONGEST_LIST_DUE_AT_ONCE:
        return count
    return 0 if await new_cards_wait(tx, learner, today) else learner.new_per_day


async def note_backlog(tx: Tx, learner: Learner, today: date) -> None:
    """Store that a backlog has begun or ended. Its daily number stays as the pile shrinks, so that the end nears."""
    if learner.backlog_since != today and await _overdue(tx, learner, today) > _MOST_OVERDUE:
        per_day = max(await _pace(tx, learner, today), learner.backlog_per_day or 0)
        await learners.change(tx, learner.id, backlog_since=today, backlog_per_day=per_day)
    elif learner.backlog_since and not await new_cards_wait(tx, learner, today):
        await learners.change(tx, learner.id, backlog_since=None, backlog_per_day=None)


async def catch_up(tx: Tx, learner: Learner, today: date) -> CatchUp | None:
    """Plan how to clear the backlog, if there is one. A skipped day delays the end, and adds nothing to the next."""
    if not await new_cards_wait(tx, learner, today):
        return None
    per_day = learner.backlog_per_day or await _pace(tx, learner, today)
    done = (await card_stats.reviews_by_day(tx, learner.id, today)).get(today, 0)
    coming = await due_cards.by_day(tx, learner.id, today + timedelta(1), date.max)
    left: float = await due_cards.count(tx, learner.id, today) - max(per_day - done, 0)
    last_day = today
    while left > 0:
        last_day += timedelta(1)
        left += coming.get(last_day, 0) - per_day * _SHARE_THAT_STAYS_DONE
    return CatchUp(per_day, done, last_day, (last_day - today).days + 1)


async def _pace(tx: Tx, learner: Learner, today: date) -> int:
    """What falls due on a usual day, and a week's share of the pile, in tens."""
    pile = await _overdue(tx, learner, today)
    coming = await due_cards.count(tx, learner.id, today + timedelta(_DAYS_AIMED_AT - 1)) - pile
    usual, extra = (count / _DAYS_AIMED_AT / _SHARE_THAT_STAYS_DONE for count in (coming, pile))
    return max(10 * math.ceil((usual + min(extra, _MOST_EXTRA_A_DAY)) / 10), _FEWEST_A_DAY)


async def _overdue(tx: Tx, learner: Learner, day: date) -> int:
    return await due_cards.count(tx, learner.id, day - timedelta(1))
