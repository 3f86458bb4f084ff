"""Answers inline queries from memory. They never enter the inbox, so nothing typed in another chat is stored."""

import asyncio
import logging
from contextlib import suppress

from telegram import InlineQuery
from telegram.error import TelegramError

from bot.inbox.door import Door
from coach.services import Coach
from handlers.inline import answers

log = logging.getLogger(__name__)

_TYPING_PAUSE_S = 0.35
_MOST_AT_ONCE = 64


class InlineQueries:
    """Telegram sends a query for nearly every key. Only a user's latest is answered, once they pause."""

    def __init__(self, door: Door | None, coach: asyncio.Future[Coach]) -> None:
        self._door = door
        self._coach = coach
        self._latest: dict[int, asyncio.Task[None]] = {}

    def take(self, query: InlineQuery) -> None:
        user_id = query.from_user.id
        if earlier := self._latest.pop(user_id, None):
            earlier.cancel()
        if len(self._latest) < _MOST_AT_ONCE:
            task = self._latest[user_id] = asyncio.create_task(self._answer(query))
            task.add_done_callback(lambda done: self._latest.get(user_id) is done and self._latest.pop(user_id))

    async def close(self) -> None:
        tasks = list(self._latest.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _answer(self, query: InlineQuery) -> None:
        await asyncio.sleep(_TYPING_PAUSE_S)
        try:
            with suppress(TelegramError):  # such as a query that has expired; the next key brings another
                if self._door and not await self._door.would_admit(query.get_bot(), query.from_user.id):
                    await answers.refuse(query)
                elif not self._coach.done():
                    await answers.ask_to_wait(query)
                else:
                    await answers.answer(query, self._coach.result())
        except Exception:
            log.exception("没能回答行内查询")
