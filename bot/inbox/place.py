"""What an update in hand holds, so that it goes in its turn and holds up nobody for long."""

import asyncio
import time
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field

# Without a limit, a crowd moves through every step together, and all are answered last.
_SLOTS = 128
_LONGEST_IN_SLOT_S, _LONGEST_IN_SLOT_FOR_ENDPOINT_S = 20.0, 0.5
_A_CROWD = 48
_LONGEST_WAIT_TO_SPEAK_S, _LONGEST_WAIT_TO_STEP_BACK_S = 5.0, 20.0


@dataclass
class LaneLocks:
    order: asyncio.Lock = field(default_factory=asyncio.Lock)
    # Held from an update's first send until it is closed, so that a crash repeats one answer in a chat at most.
    voice: asyncio.Lock = field(default_factory=asyncio.Lock)


@dataclass
class Room:
    """What all updates share."""

    slots: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(_SLOTS))
    alone: asyncio.Lock = field(default_factory=asyncio.Lock)
    at_work: set["Place"] = field(default_factory=set)


class Place:
    def __init__(self, room: Room, lane: LaneLocks) -> None:
        self._room, self._lane = room, lane
        self._held: set[asyncio.Lock | asyncio.Semaphore] = set()
        self._slot_timer: asyncio.TimerHandle | None = None
        self._came_at = time.monotonic()
        self._has_left = False
        self._stays_alone = False
        self.waited_s: float | None = None  # until it first spoke
        self.is_counted = False  # the store has its present attempt, which a stop must take back

    @property
    def is_crowded(self) -> bool:
        return len(self._room.at_work) > _A_CROWD

    async def wait_for_lane(self) -> None:
        await self._take(self._lane.order)

    async def wait_for_slot(self) -> None:
        await self._take(self._room.slots)
        self._room.at_work.add(self)
        self.free_slot_after(_LONGEST_IN_SLOT_S)

    async def wait_until_alone(self, *, to_the_end: bool) -> None:
        """Among those that were in hand when the process died, to find which of them killed it."""
        self._stays_alone = to_the_end
        await self._take(self._room.alone)

    async def wait_to_speak(self) -> None:
        if self._lane.voice not in self._held and not self._has_left:
            with suppress(TimeoutError):
                async with asyncio.timeout(_LONGEST_WAIT_TO_SPEAK_S):
                    await self._take(self._lane.voice)

    def note_speech(self) -> None:
        self._room.at_work.discard(self)
        if self.waited_s is None:
            self.waited_s = time.monotonic() - self._came_at

    def free_slot_after(self, seconds: float) -> None:
        if self._slot_timer:
            self._slot_timer.cancel()
        if self._room.slots in self._held:
            self._slot_timer = asyncio.get_running_loop().call_later(seconds, self.free_slot)

    def free_slot(self) -> None:
        if self._slot_timer:
            self._slot_timer.cancel()
        self._let_go(self._room.slots)

    def step_aside(self) -> None:
        """Lets the lane's next update begin while this one goes on."""
        self.free_slot()
        self._let_go(self._lane.order, self._lane.voice)
        if not self._stays_alone:
            self._let_go(self._room.alone)

    async def step_back(self) -> None:
        """The wait has a limit: after a crash, the lane's holder may itself be waiting to be alone."""
        if self._lane.order not in self._held:
            with suppress(TimeoutError):
                async with asyncio.timeout(_LONGEST_WAIT_TO_STEP_BACK_S):
                    await self.wait_for_lane()

    def rest(self) -> None:
        """Between attempts, only the lane is kept."""
        self._room.at_work.discard(self)
        self.free_slot()
        self._let_go(self._lane.voice, self._room.alone)

    def leave(self) -> None:
        self._has_left = True
        self.rest()
        self._let_go(*self._held)

    async def _take(self, lock: asyncio.Lock | asyncio.Semaphore) -> None:
        await lock.acquire()
        self._held.add(lock)
        if self._has_left:  # a task that the handler started has outlived it
            self._let_go(lock)

    def _let_go(self, *locks: asyncio.Lock | asyncio.Semaphore) -> None:
        for lock in self._held.intersection(locks):
            self._held.remove(lock)
            lock.release()


current_place: ContextVar[Place | None] = ContextVar("place", default=None)


def note_endpoint_call() -> None:
    """Waiting for an endpoint is no work of ours, so another update may begin."""
    if place := current_place.get():
        place.free_slot_after(_LONGEST_IN_SLOT_FOR_ENDPOINT_S)
