"""The locks that keep each sender's updates in order, and keep one sender from holding up the rest.

They are taken in this order: `order`, `isolation`, `slots`, `sending`. docs/architecture.md lists all locks.
"""

import asyncio
import time
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field

# Without a limit, a crowd moves through every step together, and all are answered last.
_SLOTS = 128
_LONGEST_IN_SLOT_S, _LONGEST_IN_SLOT_FOR_ENDPOINT_S = 20.0, 0.5
_A_CROWD = 48
_LONGEST_WAIT_TO_SEND_S, _LONGEST_WAIT_TO_STEP_BACK_S = 5.0, 20.0


@dataclass
class SenderLocks:
    """The locks of one sender in one chat."""

    order: asyncio.Lock = field(default_factory=asyncio.Lock)
    # Held from an update's first send until it is closed, so that a crash repeats one answer in a chat at most.
    sending: asyncio.Lock = field(default_factory=asyncio.Lock)


@dataclass
class SharedLocks:
    """The locks that all updates share."""

    slots: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(_SLOTS))
    isolation: asyncio.Lock = field(default_factory=asyncio.Lock)
    unanswered: set["UpdateLocks"] = field(default_factory=set)  # have taken a slot, and sent nothing yet


class UpdateLocks:
    """Takes and releases locks for one update, and remembers which it holds."""

    def __init__(self, shared: SharedLocks, sender: SenderLocks) -> None:
        self._shared, self._sender = shared, sender
        self._held: set[asyncio.Lock | asyncio.Semaphore] = set()
        self._slot_timer: asyncio.TimerHandle | None = None
        self._came_at = time.monotonic()
        self._is_finished = False
        self._stays_isolated = False
        self.waited_s: float | None = None  # until its first send
        self.is_counted = False  # the store has its present attempt, which a stop must take back

    @property
    def is_crowded(self) -> bool:
        return len(self._shared.unanswered) > _A_CROWD

    async def take_order(self) -> None:
        await self._take(self._sender.order)

    async def take_isolation(self, *, to_the_end: bool) -> None:
        """Run the updates that were open at a crash one at a time, to find which one crashed the process."""
        self._stays_isolated = to_the_end
        await self._take(self._shared.isolation)

    async def take_slot(self) -> None:
        await self._take(self._shared.slots)
        self._shared.unanswered.add(self)
        self.free_slot_after(_LONGEST_IN_SLOT_S)

    async def take_sending(self) -> None:
        if self._sender.sending not in self._held and not self._is_finished:
            with suppress(TimeoutError):
                async with asyncio.timeout(_LONGEST_WAIT_TO_SEND_S):
                    await self._take(self._sender.sending)

    def note_send(self) -> None:
        self._shared.unanswered.discard(self)
        if self.waited_s is None:
            self.waited_s = time.monotonic() - self._came_at

    def free_slot_after(self, seconds: float) -> None:
        if self._slot_timer:
            self._slot_timer.cancel()
        if self._shared.slots in self._held:
            self._slot_timer = asyncio.get_running_loop().call_later(seconds, self.free_slot)

    def free_slot(self) -> None:
        if self._slot_timer:
            self._slot_timer.cancel()
        self._release(self._shared.slots)

    def step_aside(self) -> None:
        """Let the sender's next update begin while this one goes on."""
        self.free_slot()
        self._release(self._sender.order, self._sender.sending)
        if not self._stays_isolated:
            self._release(self._shared.isolation)

    async def step_back(self) -> None:
        """Take `order` again. The wait has a limit, since after a crash its holder may be waiting for `isolation`."""
        if self._sender.order not in self._held:
            with suppress(TimeoutError):
                async with asyncio.timeout(_LONGEST_WAIT_TO_STEP_BACK_S):
                    await self.take_order()

    def release_all_but_order(self) -> None:
        self._shared.unanswered.discard(self)
        self.free_slot()
        self._release(self._sender.sending, self._shared.isolation)

    def release_all(self) -> None:
        self._is_finished = True
        self.release_all_but_order()
        self._release(*self._held)

    async def _take(self, lock: asyncio.Lock | asyncio.Semaphore) -> None:
        await lock.acquire()
        self._held.add(lock)
        if self._is_finished:  # a task that the handler started has outlived it
            self._release(lock)

    def _release(self, *locks: asyncio.Lock | asyncio.Semaphore) -> None:
        for lock in self._held.intersection(locks):
            self._held.remove(lock)
            lock.release()


current_locks: ContextVar[UpdateLocks | None] = ContextVar("locks", default=None)


def note_endpoint_call() -> None:
    """Free this update's slot soon, since waiting for an endpoint takes none of our processor."""
    if locks := current_locks.get():
        locks.free_slot_after(_LONGEST_IN_SLOT_FOR_ENDPOINT_S)
