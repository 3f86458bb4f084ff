"""The way in: an update is committed here before Telegram is told that it arrived."""

import asyncio
import json
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from telegram import Bot, Update

from bot.inbox.addressing import Sender, key_of, sender_of, without_others_words
from bot.inbox.door import Door
from coach.turn import Clock
from store import inbox
from store.database import Database, Tx
from store.outage import StoreAway, persistently

log = logging.getLogger(__name__)

# Clients cut a long paste into messages of about 4,000 characters, sent up to a second or so apart.
_PASTE_PART_LENGTH = 3500
_LONGEST_PASTE = 20_000


@dataclass(frozen=True)
class _OpenPaste:
    update: Update
    timer: asyncio.TimerHandle


class DurableQueue(asyncio.Queue[object]):
    """Until `replay`, it stores updates and hands on none, for another process may still be answering."""

    def __init__(self, database: Database, door: Door, clock: Clock, paste_pause_s: float) -> None:
        super().__init__()
        self._database = database
        self._door = door
        self._clock = clock
        self._paste_pause_s = paste_pause_s
        self._pastes: dict[Sender, _OpenPaste] = {}
        self._in_order = asyncio.Lock()
        self._is_live = False

    async def put(self, item: object) -> None:
        if isinstance(item, Update):
            await self.put_all([item])
        else:  # the library's stop signal
            self.put_nowait(item)

    async def put_all(self, updates: Sequence[Update]) -> None:
        """Waits for as long as the store is away."""
        admitted = [await persistently(partial(self._admitted, update)) for update in updates]
        await persistently(partial(self._accept, [update for update in admitted if update]))

    async def offer(self, update: Update) -> None:
        """Raises StoreAway, for a sender who will try again."""
        if admitted := await self._admitted(update):
            await self._accept([admitted])

    async def replay(self, bot: Bot) -> dict[str, int]:
        """Queue what is still unanswered. Gives the attempts that an earlier run had begun, by key."""
        async with self._in_order:
            async with self._database.read() as tx:
                left = await inbox.unhandled(tx, str(bot.id))
            updates = [(Update.de_json(json.loads(payload), bot), attempts) for payload, attempts in left]
            self._is_live = True
            still_arriving = {key_of(paste.update) for paste in self._pastes.values()}
            for update, _ in updates:
                if key_of(update) not in still_arriving:
                    self._hand_on(update)
        return {key_of(update): attempts for update, attempts in updates if attempts}

    async def _admitted(self, update: Update) -> Update | None:
        try:
            return without_others_words(update) if await self._door.admits(update, self._database) else None
        except StoreAway:
            raise
        except Exception:
            log.exception("读不懂消息 %s，已跳过", key_of(update))  # or it would be sent again for ever
            return None

    async def _accept(self, updates: Sequence[Update]) -> None:
        async with self._in_order:
            pasting = {*self._pastes, *(sender_of(update) for update in updates if self._may_go_on(update))}
            for may_be_paste, run in groupby(updates, lambda update: sender_of(update) in pasting):
                if may_be_paste:
                    for update in run:
                        await self._accept_part(update)
                else:
                    await self._accept_together(list(run))

    async def _accept_together(self, updates: list[Update]) -> None:
        async with self._database.write() as tx:
            for update in updates:
                await self._add(tx, update, update.to_json())
        for update in updates:  # known ones too: a commit that seemed to fail may have gone through
            self._hand_on(update)

    async def _accept_part(self, update: Update) -> None:
        sender = sender_of(update)
        first_part = self._take_paste(sender)
        joined = _joined(first_part, update) if first_part else None
        try:
            async with self._database.write() as tx:
                is_new = await self._add(tx, update, None if joined else update.to_json())
                if joined and is_new:
                    await inbox.rewrite(tx, key_of(joined), joined.to_json())
            if joined and is_new:
                first_part = None
        finally:
            self._hand_on(first_part)
        whole = joined if joined and is_new else update
        if is_new and self._may_go_on(update):
            timer = asyncio.get_running_loop().call_later(self._paste_pause_s, self._release_paste, sender)
            self._pastes[sender] = _OpenPaste(whole, timer)
        else:
            self._hand_on(whole)

    async def _add(self, tx: Tx, update: Update, payload: str | None) -> bool:
        return await inbox.add(tx, str(update.get_bot().id), key_of(update), payload, self._clock())

    def _may_go_on(self, update: Update) -> bool:
        return bool(self._paste_pause_s) and len(_text_of(update)) >= _PASTE_PART_LENGTH

    def _hand_on(self, update: Update | None) -> None:
        if update and self._is_live:
            self.put_nowait(update)

    def _take_paste(self, sender: Sender) -> Update | None:
        paste = self._pastes.pop(sender, None)
        if paste:
            paste.timer.cancel()
        return paste.update if paste else None

    def _release_paste(self, sender: Sender) -> None:
        self._hand_on(self._take_paste(sender))


def _text_of(update: Update) -> str:
    return (update.message and update.message.text) or ""


def _joined(first: Update, second: Update) -> Update | None:
    start, rest = _text_of(first), _text_of(second)
    if not rest or rest.startswith("/") or len(start) + len(rest) > _LONGEST_PASTE:
        return None
    fields = first.to_dict()
    fields["message"]["text"] = f"{start}\n{rest}"
    return Update.de_json(fields, first.get_bot())
