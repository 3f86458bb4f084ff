"""A queue for each group's messages, since Telegram takes only 20 a minute there. No handler waits for it."""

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
class QueuedSend:
    rank: Rank
    stale_at: datetime
    send: Callable[[], Awaitable[object]]


@dataclass
class _GroupQueue:
    sent: deque[datetime] = field(default_factory=lambda: deque(maxlen=Rank.QUIZ))
    waiting: list[QueuedSend] = field(default_factory=list)  # the highest rank first, then the oldest
    hushed_until: dict[str, datetime] = field(default_factory=dict)
    flushing: asyncio.Lock = field(default_factory=asyncio.Lock)

    def sent_after(self, moment: datetime) -> int:
        return sum(at > moment for at in self.sent)

    def ahead_of(self, rank: Rank) -> int:
        return sum(queued.rank >= rank for queued in self.waiting)

    def take(self, rank: Rank, now: datetime, sends: int = 1) -> bool:
        is_burst = rank < Rank.QUIZ and self.sent_after(now - _BURST_WINDOW) >= _BURST
        if is_burst or self.sent_after(now - _WINDOW) + sends > rank:
            return False
        self.sent.extend([now] * sends)
        return True

    def drop_stale(self, now: datetime) -> None:
        self.waiting = [queued for queued in self.waiting if queued.stale_at > now]

    def is_idle(self, now: datetime) -> bool:
        return not (
            self.waiting or self.sent_after(now - _WINDOW) or max(self.hushed_until.values(), default=now) > now
        )


class Outbox:
    def __init__(self) -> None:
        self._queues: defaultdict[int, _GroupQueue] = defaultdict(_GroupQueue)

    async def post(self, group_id: int, queued: QueuedSend, now: datetime) -> None:
        """Sends at once if there is room, and then a failure is the caller's."""
        if queued.stale_at <= now:
            return
        queue = self._queues[group_id]
        queue.drop_stale(now)
        ahead = queue.ahead_of(queued.rank)
        if not ahead and queue.take(queued.rank, now):
            await queued.send()
        else:
            queue.waiting.insert(ahead, queued)
            del queue.waiting[_MOST_WAITING:]

    def take(self, group_id: int, rank: Rank, now: datetime, sends: int = 1) -> bool:
        """Count sends against the limit if they fit right now. For a caller that tries again by itself."""
        return self._queues[group_id].take(rank, now, sends)

    def can_send(self, group_id: int, rank: Rank, now: datetime, by: datetime) -> bool:
        """Whether one more could go out by then. Ask before working on it."""
        queue = self._queues[group_id]
        queue.drop_stale(now)
        return now <= by and queue.sent_after(by - _WINDOW) + queue.ahead_of(rank) < rank

    def is_first_in(self, span: timedelta, group_id: int, notice: str, now: datetime) -> bool:
        """For what the whole group needs to hear only once in a while."""
        hushed_until = self._queues[group_id].hushed_until
        if hushed_until.get(notice, now) > now:
            return False
        hushed_until[notice] = now + span
        return True

    def discard(self, group_id: int) -> None:
        self._queues[group_id].waiting.clear()

    async def flush(self, clock: Clock) -> None:
        now = clock()
        for group_id in [group_id for group_id, queue in self._queues.items() if queue.is_idle(now)]:
            del self._queues[group_id]
        ready = [queue for queue in self._queues.values() if queue.waiting and not queue.flushing.locked()]
        await asyncio.gather(*(_send_waiting(queue, clock) for queue in ready))


async def _send_waiting(queue: _GroupQueue, clock: Clock) -> None:
    async with queue.flushing:
        queue.drop_stale(clock())
        while queue.waiting and queue.take(queue.waiting[0].rank, clock()):
            try:
                await queue.waiting.pop(0).send()
            except Exception as error:
                log.warning("一条排队的群消息没有发出去（%s）", type(error).__name__)
            queue.drop_stale(clock())
