"""Who gets in, and how fast. All of this is decided before anything is stored."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Collection
from contextlib import suppress

from cachetools import TTLCache
from telegram import Bot, ChatMember, Message, MessageEntity, Update, User
from telegram.error import BadRequest, Forbidden, TelegramError

from bot.inbox.addressing import is_private
from handlers import notices
from store.database import Database

log = logging.getLogger(__name__)

_REMEMBERED_PEOPLE = 100_000
_MEMBERSHIP_TRUSTED_S = 300
_MEMBER = (ChatMember.OWNER, ChatMember.ADMINISTRATOR, ChatMember.MEMBER)


class Door:
    def __init__(self, allowed: Collection[str] = (), messages_per_minute: int = 0) -> None:
        self._allowed = allowed
        self._groups = [int(entry) for entry in allowed if entry.startswith("-")]
        self._per_minute = messages_per_minute
        self._members: TTLCache[int, bool] = TTLCache(_REMEMBERED_PEOPLE, _MEMBERSHIP_TRUSTED_S)
        self._sent: TTLCache[int, deque[tuple[float, float]]] = TTLCache(_REMEMBERED_PEOPLE, 120)
        self._told: TTLCache[tuple[int, str], bool] = TTLCache(_REMEMBERED_PEOPLE, 60)
        self._telling: set[asyncio.Task[None]] = set()

    async def admits(self, update: Update, database: Database) -> bool:
        user, message = update.effective_user, update.message or update.edited_message
        if user is None or not (is_private(update) or _is_command_to_us(update)):
            return False
        try:
            if not await self._is_allowed(update.get_bot(), user):
                return self._turn_away(update, user, notices.not_allowed(user.id))
        except TelegramError:
            return self._turn_away(update, user, notices.CANNOT_CHECK_ACCESS)
        if message and self._is_too_fast(user, message):
            return self._turn_away(update, user, notices.TOO_FAST)
        return True

    async def _is_allowed(self, bot: Bot, user: User) -> bool:
        if not self._allowed or str(user.id) in self._allowed or f"@{user.username or ''}".lower() in self._allowed:
            return True
        known = self._members.get(user.id)
        if known is None:
            known = self._members[user.id] = any([await _is_member(bot, group, user) for group in self._groups])
        return known

    def _is_too_fast(self, user: User, message: Message) -> bool:
        """Fast both as sent and as received, so that messages which piled up while the bot was down all get in."""
        if not self._per_minute:
            return False
        moments = (message.edit_date or message.date).timestamp(), time.monotonic()
        earlier = self._sent[user.id] = self._sent.get(user.id) or deque(maxlen=self._per_minute)
        if len(earlier) == self._per_minute and all(
            now - then < 60 for now, then in zip(moments, earlier[0], strict=True)
        ):
            return True
        earlier.append(moments)
        return False

    def _turn_away(self, update: Update, user: User, notice: str) -> bool:
        """Say why, at most once a minute, and without holding up the updates behind this one."""

        async def tell() -> None:
            with suppress(TelegramError):
                await update.get_bot().send_message(user.id, notice)

        if is_private(update) and not update.my_chat_member and (user.id, notice) not in self._told:
            self._told[user.id, notice] = True
            task = asyncio.create_task(tell())
            self._telling.add(task)
            task.add_done_callback(self._telling.discard)
        return False


def _is_command_to_us(update: Update) -> bool:
    """All that is kept of a group."""
    message = update.message
    if not (message and message.text and message.entities) or message.sender_chat:
        return False
    first = message.entities[0]
    if first.type != MessageEntity.BOT_COMMAND or first.offset:
        return False
    return message.parse_entity(first).partition("@")[2].lower() in ("", update.get_bot().username.lower())


async def _is_member(bot: Bot, group: int, user: User) -> bool:
    try:
        member = await bot.get_chat_member(group, user.id)
    except (BadRequest, Forbidden) as error:
        if "user not found" not in error.message.lower():
            log.warning("查不到群 %d 的成员：请确认机器人在这个群里，且 PEILIAN_ALLOWED_USERS 里的群 ID 正确", group)
        return False
    return member.status in _MEMBER or bool(getattr(member, "is_member", False))
