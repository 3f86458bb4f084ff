"""The pictures of an album arrive as separate messages, and get one answer."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field

from coach.media.pictures import Fetch

_PAUSE_S = 1.0  # with no new picture for this long, the album is whole


@dataclass
class _Album:
    pictures: dict[int, Fetch] = field(default_factory=dict)
    ended: asyncio.Event = field(default_factory=asyncio.Event)
    was_answered: bool = False


class Albums:
    def __init__(self, pause_s: float = _PAUSE_S) -> None:
        self._pause_s = pause_s
        self._open: dict[Hashable, _Album] = {}

    async def join(
        self, key: Hashable, position: int, fetch: Fetch, answer: Callable[[list[Fetch]], Awaitable[None]]
    ) -> None:
        """The first to come answers for all. The others stay until it has, so that none is lost if it fails."""
        while album := self._open.get(key):
            album.pictures[position] = fetch
            await album.ended.wait()
            if album.was_answered:
                return
        album = self._open[key] = _Album({position: fetch})
        try:
            await self._until_whole(key, album)
            await answer([album.pictures[position] for position in sorted(album.pictures)])
            album.was_answered = True
        finally:
            album.ended.set()

    async def _until_whole(self, key: Hashable, album: _Album) -> None:
        count = 0
        try:
            while count < len(album.pictures):
                count = len(album.pictures)
                await asyncio.sleep(self._pause_s)
        finally:
            del self._open[key]
