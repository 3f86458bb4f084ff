"""Give one incoming update access to the store, so that each write happens once however often it is replayed."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeVar, cast, get_args

from domain.learner import Learner
from store import learners, outcomes
from store.codec import decode, to_json
from store.database import Database, Tx

T = TypeVar("T")
Clock = Callable[[], datetime]


@dataclass
class Turn:
    database: Database
    learner_id: int
    key: str
    now: datetime
    endpoint_waits_s: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float), init=False)  # by use
    _steps_begun: set[str] | None = field(default=None, init=False)  # in any attempt; read once

    def read(self) -> AbstractAsyncContextManager[Tx]:
        return self.database.read()

    async def learner(self) -> Learner:
        async with self.read() as tx:
            return await learners.get(tx, self.learner_id)

    async def once(self, step: str, kinds: Any, write: Callable[[Tx], Awaitable[T]], *, synced: bool = True) -> T:
        """Run `write` and store its outcome in one transaction, or give the outcome that is stored.

        `kinds` is the outcome's class, or a union of classes.
        """
        async with self.database.write(synced=synced) as tx:
            begun = await self._begun(tx)
            if step in begun and (stored := await outcomes.find(tx, self.key, step)):
                return cast(T, _restore(kinds, *stored))
            begun.add(step)
            outcome = await write(tx)
            await outcomes.add(tx, self.key, step, type(outcome).__name__, to_json(outcome))
            return outcome

    async def recall(self, step: str, kinds: Any) -> Any:
        """Return a step's stored outcome, or None. Ask before slow work, so that a replay does none of it again."""
        if self._steps_begun is not None and step not in self._steps_begun:
            return None
        async with self.read() as tx:
            stored = await outcomes.find(tx, self.key, step)
        return _restore(kinds, *stored) if stored else None

    async def change_learner(self, **fields: Any) -> Learner:
        async with self.database.write() as tx:
            return await learners.change(tx, self.learner_id, **fields)

    async def _begun(self, tx: Tx) -> set[str]:
        if self._steps_begun is None:
            stored = await outcomes.steps(tx, self.key)
            self._steps_begun = stored | (self._steps_begun or set())
        return self._steps_begun


def _restore(kinds: Any, name: str, content: Any) -> Any:
    return decode(next(kind for kind in get_args(kinds) or (kinds,) if kind.__name__ == name), content)
