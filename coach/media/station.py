"""A slow model with a thread and a queue of its own, so that no text ever waits for it."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from coach.engines.daemon import in_daemon_thread
from domain.errors import SetupError

log = logging.getLogger(__name__)

E = TypeVar("E")
T = TypeVar("T")
Announce = Callable[[int], Awaitable[None]]  # tells the learner how many megabytes must be fetched first

MOST_WAITING, MOST_WAITING_FROM_ONE = 20, 5


class Obstacle(StrEnum):
    """Why a job was not done. None of these is the fault of the learner's file."""

    NOT_INSTALLED = "not installed"
    PYTHON_TOO_NEW = "python too new"
    SMALL_HOST = "small host"
    BUSY = "busy"
    NO_MODEL = "no model"


class Obstructed(Exception):
    def __init__(self, obstacle: Obstacle) -> None:
        self.obstacle = obstacle


@dataclass(frozen=True)
class Supply(Generic[E]):
    """How to get an engine. `load` blocks, for minutes if there is something to download."""

    load: Callable[[], E]
    megabytes_to_fetch: Callable[[], int] = lambda: 0
    obstacle: Obstacle | None = None  # one that lasts as long as the process


class Station(Generic[E]):
    def __init__(self, name: str, supply: Supply[E]) -> None:
        self._supply = supply
        self._engine: E | None = None
        self._loading: asyncio.Future[E] | None = None
        self._thread, self._doorway = ThreadPoolExecutor(1, name), ThreadPoolExecutor(1, f"{name} doorway")
        self._waiting: Counter[int] = Counter()
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @property
    def obstacle(self) -> Obstacle | None:
        return self._supply.obstacle

    @asynccontextmanager
    async def place(self, learner_id: int) -> AsyncIterator[None]:
        """In the queue. One learner's jobs are done in order, and different learners' steps take turns."""
        if self.obstacle:
            raise Obstructed(self.obstacle)
        if self._waiting.total() >= MOST_WAITING or self._waiting[learner_id] >= MOST_WAITING_FROM_ONE:
            raise Obstructed(Obstacle.BUSY)
        self._waiting += Counter([learner_id])
        try:
            async with self._turns.setdefault(learner_id, asyncio.Lock()):
                yield
        finally:
            self._waiting -= Counter([learner_id])

    async def engine(self, announce: Announce) -> E:
        """Everyone waits for the same loading. After a failure, the next job tries again."""
        if self._engine is None:
            megabytes = self._supply.megabytes_to_fetch()
            if self._loading is None or (self._loading.done() and self._loading.exception()):
                self._loading = asyncio.ensure_future(in_daemon_thread(self._load))
            loading = self._loading
            if megabytes:
                await announce(megabytes)
            self._engine = await asyncio.shield(loading)
        return self._engine

    async def step(self, work: Callable[..., T], *arguments: Any) -> T:
        """A few seconds of work at most."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)

    async def unpack(self, work: Callable[..., T], *arguments: Any) -> T:
        """Opening a file has another thread, so that a bad one is refused without queueing behind good ones."""
        return await asyncio.get_running_loop().run_in_executor(self._doorway, work, *arguments)

    def _load(self) -> E:
        try:
            return self._supply.load()
        except (SetupError, OSError, RuntimeError, ImportError) as error:
            log.error("模型没准备好：%s", error)
            raise Obstructed(Obstacle.NO_MODEL) from error
