"""Previews and imports the files that a learner sends in the chat, and makes their exports."""

import asyncio
import hashlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from coach.collector import seldom_collecting
from coach.lexicon.lexicon import Lexicon
from coach.scheduling.study_day import study_day
from coach.transfer.format import Setting, Unreadable
from coach.transfer.pipeline import exporting, storing
from coach.transfer.pipeline.meanings import Meanings
from coach.transfer.pipeline.planning import plan_for
from coach.transfer.pipeline.reading import read_upload
from coach.transfer.pipeline.summary import Summary, summary_of
from coach.turn import Turn
from domain.bundle import Bundle
from store import offers
from store.database import Tx

_AT_ONCE = 2  # each may hold a few hundred megabytes, so a small host takes one


@dataclass(frozen=True)
class HeldFile:
    """A previewed file. Telegram keeps its content."""

    file_id: str
    name: str
    digest: str

    @classmethod
    def of(cls, file_id: str, name: str, content: bytes) -> "HeldFile":
        return cls(file_id, name, hashlib.sha256(content).hexdigest())


class Importer:
    def __init__(self, lexicon: Lexicon, *, is_small_host: bool = False) -> None:
        self._lexicon = lexicon
        self._turns = asyncio.Semaphore(1 if is_small_host else _AT_ONCE)
        self._is_small_host = is_small_host

    async def preview(self, turn: Turn, name: str, content: bytes, *, is_swapped: bool = False) -> Summary:
        """Summarise what importing the file would add, without storing it. Raises Unreadable."""
        async with self._heavy_work():
            bundle = await self._read(turn, name, content, is_swapped)
            async with turn.read() as tx:
                plan = await plan_for(tx, turn.learner_id, bundle)
            summary = await asyncio.to_thread(summary_of, plan)
        samples = await asyncio.to_thread(tuple, map(self._meanings().fill, summary.samples))
        return replace(summary, samples=samples)

    async def accepted(self, turn: Turn) -> Summary | None:
        """Return the summary of what an earlier attempt at this update imported, if any."""
        summary: Summary | None = await turn.recall("import", Summary)
        return summary

    async def accept(
        self, turn: Turn, offer_id: int, held: HeldFile, content: bytes, *, is_swapped: bool = False
    ) -> Summary:
        """Import a previewed file. Raises Unreadable, also if the file has changed since the preview."""
        if HeldFile.of(held.file_id, held.name, content) != held:
            raise Unreadable("这个文件和预览时的不一样了：请重新发一次。")
        learner = await turn.learner()
        async with self._heavy_work():
            bundle = await self._read(turn, held.name, content, is_swapped)
            meanings = self._meanings()
            prepared = await storing.prepare(turn.database, learner.id, bundle, meanings.fill, meanings.find)

            async def write(tx: Tx) -> Summary:
                await offers.remove(tx, offer_id)
                return await storing.store(tx, learner, prepared, turn.now)

            return await turn.once("import", Summary, write)

    async def export(self, turn: Turn, format_name: str) -> exporting.Export:
        async with self._heavy_work():
            return await exporting.export(turn.database, await _setting(turn), format_name)

    @asynccontextmanager
    async def _heavy_work(self) -> AsyncIterator[None]:
        async with self._turns:
            with seldom_collecting():
                yield

    async def _read(self, turn: Turn, name: str, content: bytes, is_swapped: bool) -> Bundle:
        setting = replace(await _setting(turn), is_swapped=is_swapped, is_small_host=self._is_small_host)
        return await asyncio.to_thread(read_upload, name, content, setting)

    def _meanings(self) -> Meanings:
        return Meanings(lambda: self._lexicon)


async def _setting(turn: Turn) -> Setting:
    learner = await turn.learner()
    return Setting(learner, turn.now, study_day(turn.now, learner.timezone))
