"""Asking Telegram whether a person belongs to an admitted group."""

import asyncio
import logging
from collections.abc import Mapping

from cachetools import TTLCache
from telegram import Bot, ChatMember
from telegram.error import BadRequest, ChatMigrated, Forbidden

from handlers.groups.dispatch import is_present

log = logging.getLogger(__name__)

_REMEMBERED = 100_000
_TRUSTED_S = 300


class Membership:
    def __init__(self) -> None:
        self._known: TTLCache[tuple[int, int], bool] = TTLCache(_REMEMBERED, _TRUSTED_S)
        self._warned: set[int] = set()

    def note(self, chat_id: int, user_id: int, *, is_member: bool) -> None:
        self._known[chat_id, user_id] = is_member

    async def is_in_any(self, bot: Bot, user_id: int, groups: Mapping[int, bool]) -> bool:
        """`groups` says of each whether we have seen the person there."""
        return any(await asyncio.gather(*(self._is_in(bot, user_id, *group) for group in groups.items())))

    async def _is_in(self, bot: Bot, user_id: int, chat_id: int, was_seen: bool) -> bool:
        known = self._known.get((chat_id, user_id))
        if known is None:
            known = self._known[chat_id, user_id] = await self._ask(bot, user_id, chat_id, was_seen)
        return known

    async def _ask(self, bot: Bot, user_id: int, chat_id: int, was_seen: bool) -> bool:
        """Telegram's "no" is certain only for a bot that is an admin there. Otherwise what we have seen decides."""
        member = await _member(bot, chat_id, user_id)
        if member and member.status != ChatMember.LEFT:
            return is_present(member)
        if member and not was_seen:
            return False
        ours = await _member(bot, chat_id, bot.id)
        if ours and ours.status == ChatMember.ADMINISTRATOR:
            return False
        if chat_id not in self._warned:
            self._warned.add(chat_id)
            log.warning("查不到群 %d 的成员：请把机器人设为群管理员，否则成员要先在群里发 /join 才能私聊", chat_id)
        return was_seen


async def _member(bot: Bot, chat_id: int, user_id: int) -> ChatMember | None:
    try:
        return await bot.get_chat_member(chat_id, user_id)
    except ChatMigrated as moved:
        return await _member(bot, moved.new_chat_id, user_id)
    except (BadRequest, Forbidden):
        return None
