"""Sharing out the local model's slots for one job."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager


class Slots:
    """First come, first served. A key gets the slot that it last had, if that is free."""

    def __init__(self, numbers: Iterable[int]) -> None:
        self.numbers = tuple(numbers)
        self._free = list(self.numbers)  # the most lately used first
        self._last_key: dict[int, str] = {}
        self._waiting: deque[asyncio.Future[int]] = deque()

    @asynccontextmanager
    async def hold(self, key: str, wanted: int | None = None) -> AsyncIterator[int]:
        """Hold a slot: the `wanted` one, if that is free."""
        number = self._take_free(key, wanted) if self._free else await self._wait()
        self._last_key[number] = key
        try:
            yield number
        finally:
            self._pass_on(number)

    def _take_free(self, key: str, wanted: int | None) -> int:
        # Else one that has the job's fixed text already. llama.cpp puts its conversation aside, and can bring it back.
        usual = next((number for number in self._free if self._last_key.get(number) == key), self._free[0])
        number = wanted if wanted in self._free else usual
        self._free.remove(number)
        return number

    async def _wait(self) -> int:
        turn: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        self._waiting.append(turn)
        try:
            return await turn
        except asyncio.CancelledError:
            if not turn.cancelled():  # the slot came in the same instant
                self._pass_on(turn.result())
            raise

    def _pass_on(self, number: int) -> None:
        while self._waiting:
            if not (turn := self._waiting.popleft()).cancelled():
                turn.set_result(number)
                return
        self._free.insert(0, number)
