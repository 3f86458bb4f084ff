"""Fetching and loading a model in the background, so that the rest of the bot need not wait for it."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Generic, NoReturn, TypeVar

from coach.engines.prompts import TextModel
from domain.errors import SetupError

T = TypeVar("T")
log = logging.getLogger(__name__)


class BackgroundLoader(Generic[T]):
    def __init__(
        self,
        load: Callable[[], T],
        is_on_disk: Callable[[], bool] = lambda: True,
        fetch: Callable[[], Path] | None = None,
    ) -> None:
        """`load` and `fetch` block. Without `fetch`, there is a model only while one is on disk."""
        self._load = load
        self._is_on_disk = is_on_disk
        self._fetch = fetch
        self._loading: Future[T | None] | None = None

    @property
    def is_downloading(self) -> bool:
        return self._fetch is not None and not self._is_on_disk()

    def start(self) -> None:
        """Begin, unless it has begun. After a failure, begin again."""
        has_failed = self._loading is not None and self._loading.done() and self._loading.result() is None
        if (self._loading is None or has_failed) and (self._fetch or self._is_on_disk()):
            self._loading = Future()
            self._loading.set_running_or_notify_cancel()  # so that no waiter can cancel it
            threading.Thread(target=self._fetch_then_load, args=(self._loading,), daemon=True).start()

    async def get(self) -> T | None:
        """Waits for loading, but not for a download. None if there is no model now."""
        return await self.wait() if self._is_on_disk() else None

    async def wait(self) -> T | None:
        """Waits for a download too. None if there will be no model."""
        self.start()
        return await asyncio.wrap_future(self._loading) if self._loading else None

    def _fetch_then_load(self, loading: Future[T | None]) -> None:
        if self._fetch and _or_logged(self._fetch) is None:
            loading.set_result(None)
        else:  # a stopping process abandons a download, but would crash if it abandoned llama.cpp half started
            threading.Thread(target=lambda: loading.set_result(_or_logged(self._load)), daemon=False).start()


ModelLoader = BackgroundLoader[TextModel]


def no_local_model() -> BackgroundLoader[T]:
    def refuse() -> NoReturn:
        raise SetupError("没有本地聊天模型。")

    return BackgroundLoader(refuse, is_on_disk=lambda: False)


def _or_logged(step: Callable[[], T]) -> T | None:
    try:
        return step()
    except SetupError as error:
        log.error("%s", error)
    except Exception:
        log.exception("模型没能准备好")
    return None
