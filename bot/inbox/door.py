"""Who gets in, and how fast. All of this is decided before anything is stored."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Collection
from contextlib import suppress

from cachetools import TTLCache
from telegram import Bot, Message, Update, User
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from bot.inbox.addressing import is_private
from bot.inbox.group_door import chat_behind, concerns_us, is_upkeep
from handlers.groups.dispatch import is_present
from handlers.kit import notices
from store import groups
from store.database import Database

log = logging.getLogger(__name__)

_REMEMBERED_PEOPLE = 100_000
_MEMBERSHIP_TRUSTED_S = 300


class Door:
    def __init__(self, allowed: Collection[str] = (), messages_per_minute: int = 0) -> None:
        self._allowed = allowed
        self._groups = [int(entry) for entry in allowed if entry.startswith("-")]
        self._per_minute = messages_per_minute
        self._members: TTLCache[int, bool] = TTLCache(_REMEMBERED_PEOPLE, _MEMBERSHIP_TRUSTED_S)
        self._sent: TTLCache[tuple[int, bool], deque[tuple[float, float]]] = TTLCache(_REMEMBERED_PEOPLE, 120)
        self._told: TTLCache[tuple[int, str], bool] = TTLCache(_REMEMBERED_PEOPLE, 60)
        self._telling: set[asyncio.Task[None]] = set()

    async def admits(self, update: Update, database: Database) -> bool:
        user, message = update.effective_user, update.message or update.edited_message
        if not is_private(update) and await is_upkeep(update, database):
            return True
        if user is None or not (is_private(update) or await concerns_us(update, database)):
            return False
        try:
            if not await self._is_allowed(update, user, database):
                return self._turn_away(update, user, notices.not_allowed(user.id))
        except TelegramError:
            return self._turn_away(update, user, notices.CANNOT_CHECK_ACCESS)
        if message and self._is_too_fast(user, message):
            return self._turn_away(update, user, notices.TOO_FAST)
        return True

    async def _is_allowed(self, update: Update, user: User, database: Database) -> bool:
        if not self._allowed:
            return True
        chat_id = None if is_private(update) else await chat_behind(update, database)
        if chat_id and await self._is_listed(chat_id, database):
            return True  # whoever speaks there is a member, and there is no need to ask Telegram
        if user.is_bot:  # the stand-in for all anonymous admins, or for all channels
            return False
        if str(user.id) in self._allowed or f"@{user.username or ''}".lower() in self._allowed:
            return True
        known = self._members.get(user.id)
        if known is None:
            bot = update.get_bot()
            known = self._members[user.id] = any([await _is_member(bot, group, user) for group in self._groups])
        return known

    async def _is_listed(self, chat_id: int, database: Database) -> bool:
        """Under its id, or the one that it had before it became a supergroup."""
        if not self._groups or chat_id in self._groups:
            return bool(self._groups)
        async with database.read() as tx:
            group = await groups.of_chat(tx, chat_id)
        return group is not None and group.former_chat_id in self._groups

    def _is_too_fast(self, user: User, message: Message) -> bool:
        """Fast both as sent and as received, so that messages which piled up while the bot was down all get in."""
        if not self._per_minute:
            return False
        moments = (message.edit_date or message.date).timestamp(), time.monotonic()
        # Talk in groups has an allowance of its own, so that it never shuts a learner out of the private chat.
        sender = (message.sender_chat or user).id, message.chat_id == user.id
        earlier = self._sent[sender] = self._sent.get(sender) or deque(maxlen=self._per_minute)
        if len(earlier) == self._per_minute and all(
            now - then < 60 for now, then in zip(moments, earlier[0], strict=True)
        ):
            return True
        earlier.append(moments)
        return False

    def _turn_away(self, update: Update, user: User, notice: str) -> bool:
        """Say why, without holding up the updates behind this one: at most once a minute, and never to a group."""

        async def tell() -> None:
            with suppress(TelegramError):
                if update.callback_query and not is_private(update):
                    await update.callback_query.answer(notice)
                else:
                    await update.get_bot().send_message(user.id, notice)

        if update.my_chat_member and not is_private(update):
            log.warning("群 %d 不在 PEILIAN_ALLOWED_USERS 里，它的成员用不了机器人", update.my_chat_member.chat.id)
        is_news = is_private(update) and not update.my_chat_member and (user.id, notice) not in self._told
        if is_news:
            self._told[user.id, notice] = True
        if is_news or (update.callback_query and not is_private(update)):
            task = asyncio.create_task(tell())
            self._telling.add(task)
            task.add_done_callback(self._telling.discard)
        return False


async def _is_member(bot: Bot, group: int, user: User) -> bool:
    try:
        member = await bot.get_chat_member(group, user.id)
    except ChatMigrated as moved:
        return await _is_member(bot, moved.new_chat_id, user)
    except (BadRequest, Forbidden) as error:
        if "user not found" not in error.message.lower():
            log.warning("查不到群 %d 的成员：请确认机器人在这个群里，且 PEILIAN_ALLOWED_USERS 里的群 ID 正确", group)
        return False
    return is_present(member)
