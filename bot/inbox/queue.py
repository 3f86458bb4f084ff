"""Storing updates, before Telegram is told that they arrived, and queueing them for the handlers."""

import asyncio
import json
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from telegram import Bot, Update

from bot.inbox.addressing import Sender, key_of, sender_of
from bot.inbox.door import Door
from bot.inbox.incoming import Fields, Incoming
from bot.inbox.inline_queries import InlineQueries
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
    so_far: Incoming
    timer: asyncio.TimerHandle


class DurableQueue(asyncio.Queue[object]):
    """The library's update queue. Until `replay` it only stores, for another process may still be answering.

    An update that cannot be read is skipped. Telegram would otherwise send it for ever, ahead of all others.
    """

    def __init__(
        self,
        database: Database,
        door: Door | None,
        clock: Clock,
        paste_pause_s: float,
        inline: InlineQueries | None = None,
    ) -> None:
        super().__init__()
        self._inline = inline
        self._database = database
        self._door = door
        self._clock = clock
        self._paste_pause_s = paste_pause_s
        self._pastes: dict[Sender, _OpenPaste] = {}
        self._in_order = asyncio.Lock()
        self._is_live = False

    async def receive(self, bot: Bot, updates: Sequence[Fields]) -> None:
        """Store and queue the updates that the door admits. Waits for as long as the store is away."""
        admitted = [await persistently(partial(self._admitted, bot, fields)) for fields in updates]
        await persistently(partial(self._accept, [incoming for incoming in admitted if incoming]))

    async def offer(self, bot: Bot, fields: Fields) -> None:
        """Like `receive`, but raises StoreAway, for a sender who will try again."""
        if admitted := await self._admitted(bot, fields):
            await self._accept([admitted])

    async def replay(self, bot: Bot) -> dict[str, int]:
        """Queue what is still unanswered. Gives the attempts that an earlier run had begun, by key."""
        async with self._in_order:
            async with self._database.read() as tx:
                left = await inbox.unhandled(tx, str(bot.id))
            updates = [await self._stored_update(bot, key, payload) for key, payload, _ in left]
            self._is_live = True
            still_arriving = {key_of(paste.so_far.update) for paste in self._pastes.values()}
            for update in updates:
                if update and key_of(update) not in still_arriving:
                    self.put_nowait(update)
        return {key: attempts for key, _, attempts in left if attempts}

    async def _stored_update(self, bot: Bot, key: str, payload: str) -> Update | None:
        try:
            return Incoming.read(json.loads(payload), bot).update
        except Exception:
            log.exception("读不懂消息 %s，已跳过", key)
        async with self._database.write() as tx:
            await inbox.close(tx, key)
        return None

    async def _admitted(self, bot: Bot, fields: Fields) -> Incoming | None:
        try:
            incoming = Incoming.read(fields, bot)
            if incoming.update.inline_query and self._inline:
                self._inline.take(incoming.update.inline_query)
                return None
            return incoming if self._door is None or await self._door.admits(incoming.update) else None
        except StoreAway:
            raise
        except Exception:
            log.exception("读不懂消息 %s，已跳过", fields.get("update_id"))
            return None

    async def _accept(self, batch: Sequence[Incoming]) -> None:
        async with self._in_order:
            pasting = {*self._pastes, *(sender_of(one.update) for one in batch if self._may_go_on(one))}
            for may_be_paste, run in groupby(batch, lambda one: sender_of(one.update) in pasting):
                if may_be_paste:
                    for part in run:
                        await self._accept_part(part)
                else:
                    await self._accept_together(list(run))

    async def _accept_together(self, batch: list[Incoming]) -> None:
        async with self._database.write() as tx:
            for incoming in batch:
                await self._add(tx, incoming.update, incoming.payload)
        for incoming in batch:  # known ones too: a commit that seemed to fail may have gone through
            self._hand_on(incoming)

    async def _accept_part(self, part: Incoming) -> None:
        sender = sender_of(part.update)
        earlier = self._take_paste(sender)
        joined = _joined(earlier, part) if earlier else None
        try:
            async with self._database.write() as tx:
                is_new = await self._add(tx, part.update, None if joined else part.payload)
                if joined and is_new:
                    await inbox.rewrite(tx, key_of(joined.update), joined.payload)
            if joined and is_new:
                earlier = None
        finally:
            self._hand_on(earlier)
        whole = joined if joined and is_new else part
        if is_new and self._may_go_on(part):
            timer = asyncio.get_running_loop().call_later(self._paste_pause_s, self._release_paste, sender)
            self._pastes[sender] = _OpenPaste(whole, timer)
        else:
            self._hand_on(whole)

    async def _add(self, tx: Tx, update: Update, payload: str | None) -> bool:
        return await inbox.add(tx, str(update.get_bot().id), key_of(update), payload, self._clock())

    def _may_go_on(self, incoming: Incoming) -> bool:
        return bool(self._paste_pause_s) and len(incoming.text) >= _PASTE_PART_LENGTH

    def _hand_on(self, incoming: Incoming | None) -> None:
        if incoming and self._is_live:
            self.put_nowait(incoming.update)

    def _take_paste(self, sender: Sender) -> Incoming | None:
        paste = self._pastes.pop(sender, None)
        if paste:
            paste.timer.cancel()
        return paste.so_far if paste else None

    def _release_paste(self, sender: Sender) -> None:
        self._hand_on(self._take_paste(sender))


def _joined(first: Incoming, second: Incoming) -> Incoming | None:
    if not second.text or second.text.startswith("/") or len(first.text) + len(second.text) > _LONGEST_PASTE:
        return None
    return first.with_text(f"{first.text}\n{second.text}")
