"""The library awaits `put` before it confirms an update to Telegram, so `put` is where it is committed."""

import asyncio
import json
import logging
from dataclasses import dataclass

from sqlalchemy.exc import SQLAlchemyError
from telegram import Bot, Update

from bot.inbox.addressing import Lane, key_of, lane_of, without_others_words
from bot.inbox.door import Door
from coach.turn import Clock
from store import inbox
from store.database import Database

log = logging.getLogger(__name__)

# Clients cut a long paste into messages of about 4,000 characters, sent up to a second or so apart.
_PASTE_PART_LENGTH = 3500
_LONGEST_PASTE = 20_000
_STORE_RETRY_S = 5.0


@dataclass(frozen=True)
class _OpenPaste:
    update: Update
    timer: asyncio.TimerHandle


class DurableQueue(asyncio.Queue[object]):
    def __init__(self, database: Database, door: Door, clock: Clock, paste_pause_s: float) -> None:
        super().__init__()
        self._database = database
        self._door = door
        self._clock = clock
        self._paste_pause_s = paste_pause_s
        self._pastes: dict[Lane, _OpenPaste] = {}

    async def put(self, item: object) -> None:
        if not isinstance(item, Update):  # the library's stop signal
            self.put_nowait(item)
            return
        if not await self._door.admits(item, self._database):
            return
        while True:  # an exception here would end polling for good, and in silence
            try:
                await self._accept(without_others_words(item))
            except (SQLAlchemyError, OSError) as error:
                log.error("消息存不进数据库（%s），稍后重试：请检查磁盘空间和数据库", type(error).__name__)
                await asyncio.sleep(_STORE_RETRY_S)
            else:
                return

    async def replay(self, bot: Bot) -> set[str]:
        """Queue what an earlier run left unanswered. Gives the keys of those that it had begun."""
        async with self._database.read() as tx:
            left = await inbox.unhandled(tx, str(bot.id))
        updates = [(Update.de_json(json.loads(payload), bot), attempts) for payload, attempts in left]
        for update, _ in updates:
            self.put_nowait(update)
        return {key_of(update) for update, attempts in updates if attempts}

    async def _accept(self, update: Update) -> None:
        lane, channel = lane_of(update), str(update.get_bot().id)
        first_part = self._take_paste(lane)
        joined = _joined(first_part, update) if first_part else None
        try:
            async with self._database.write() as tx:
                is_new = await inbox.add(
                    tx, channel, key_of(update), None if joined else update.to_json(), self._clock()
                )
                if joined and is_new:
                    await inbox.rewrite(tx, key_of(joined), joined.to_json())
            if joined and is_new:
                first_part = None
        finally:
            if first_part:
                self.put_nowait(first_part)
        if not is_new:
            return
        if self._paste_pause_s and len(_text_of(update)) >= _PASTE_PART_LENGTH:
            timer = asyncio.get_running_loop().call_later(self._paste_pause_s, self._release_paste, lane)
            self._pastes[lane] = _OpenPaste(joined or update, timer)
        else:
            self.put_nowait(joined or update)

    def _take_paste(self, lane: Lane) -> Update | None:
        paste = self._pastes.pop(lane, None)
        if paste:
            paste.timer.cancel()
        return paste.update if paste else None

    def _release_paste(self, lane: Lane) -> None:
        self.put_nowait(self._take_paste(lane))


def _text_of(update: Update) -> str:
    return (update.message and update.message.text) or ""


def _joined(first: Update, second: Update) -> Update | None:
    start, rest = _text_of(first), _text_of(second)
    if not rest or rest.startswith("/") or len(start) + len(rest) > _LONGEST_PASTE:
        return None
    fields = first.to_dict()
    fields["message"]["text"] = f"{start}\n{rest}"
    return Update.de_json(fields, first.get_bot())
