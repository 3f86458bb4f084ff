"""Telegram takes 20 messages a minute in a group. What does not fit waits here, and never in a handler."""

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import IntEnum

from coach.turn import Clock

log = logging.getLogger(__name__)

_WINDOW = timedelta(seconds=62)  # a little over, since a send reaches Telegram later than it is counted
_BURST, _BURST_WINDOW = 3, timedelta(seconds=3)
_MOST_WAITING = 40


class Rank(IntEnum):
    """A message may go while the last minute holds fewer than this, so a flood of one kind leaves room for the next."""

    UNASKED = 8
    CHAT = 12
    COMMAND = 16
    QUIZ = 19


@dataclass(frozen=True)
class Letter:
    rank: Rank
    stale_at: datetime
    send: Callable[[], Awaitable[object]]


@dataclass
class _Desk:
    sent: deque[datetime] = field(default_factory=lambda: deque(maxlen=Rank.QUIZ))
    waiting: list[Letter] = field(default_factory=list)  # the highest rank first, then the oldest
    hushed_until: dict[str, datetime] = field(default_factory=dict)
    flushing: asyncio.Lock = field(default_factory=asyncio.Lock)

    def sent_after(self, moment: datetime) -> int:
        return sum(at > moment for at in self.sent)

    def ahead_of(self, rank: Rank) -> int:
        return sum(letter.rank >= rank for letter in self.waiting)

    def take(self, rank: Rank, now: datetime, sends: int = 1) -> bool:
        is_burst = rank < Rank.QUIZ and self.sent_after(now - _BURST_WINDOW) >= _BURST
        if is_burst or self.sent_after(now - _WINDOW) + sends > rank:
            return False
        self.sent.extend([now] * sends)
        return True

    def drop_stale(self, now: datetime) -> None:
        self.waiting = [letter for letter in self.waiting if letter.stale_at > now]

    def is_idle(self, now: datetime) -> bool:
        return not (
            self.waiting or self.sent_after(now - _WINDOW) or max(self.hushed_until.values(), default=now) > now
        )


class Outbox:
    def __init__(self) -> None:
        self._desks: defaultdict[int, _Desk] = defaultdict(_Desk)

    async def post(self, group_id: int, letter: Letter, now: datetime) -> None:
        """Sends at once if there is room, and then a failure is the caller's."""
        if letter.stale_at <= now:
            return
        desk = self._desks[group_id]
        desk.drop_stale(now)
        ahead = desk.ahead_of(letter.rank)
        if not ahead and desk.take(letter.rank, now):
            await letter.send()
        else:
            desk.waiting.insert(ahead, letter)
            del desk.waiting[_MOST_WAITING:]

    def take(self, group_id: int, rank: Rank, now: datetime, sends: int = 1) -> bool:
        """Room right now, for a caller that tries again by itself."""
        return self._desks[group_id].take(rank, now, sends)

    def has_room(self, group_id: int, rank: Rank, now: datetime, by: datetime) -> bool:
        """Whether one more could go out by then. Ask before working on it."""
        desk = self._desks[group_id]
        desk.drop_stale(now)
        return now <= by and desk.sent_after(by - _WINDOW) + desk.ahead_of(rank) < rank

    def is_first_in(self, span: timedelta, group_id: int, notice: str, now: datetime) -> bool:
        """For what the whole group needs to hear only once in a while."""
        hushed_until = self._desks[group_id].hushed_until
        if hushed_until.get(notice, now) > now:
            return False
        hushed_until[notice] = now + span
        return True

    def discard(self, group_id: int) -> None:
        self._desks[group_id].waiting.clear()

    async def flush(self, clock: Clock) -> None:
        now = clock()
        for group_id in [group_id for group_id, desk in self._desks.items() if desk.is_idle(now)]:
            del self._desks[group_id]
        ready = [desk for desk in self._desks.values() if desk.waiting and not desk.flushing.locked()]
        await asyncio.gather(*(_send_waiting(desk, clock) for desk in ready))


async def _send_waiting(desk: _Desk, clock: Clock) -> None:
    async with desk.flushing:
        desk.drop_stale(clock())
        while desk.waiting and desk.take(desk.waiting[0].rank, clock()):
            try:
                await desk.waiting.pop(0).send()
            except Exception as error:
                log.warning("一条排队的群消息没有发出去（%s）", type(error).__name__)
            desk.drop_stale(clock())
