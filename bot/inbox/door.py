"""Deciding which updates get in. Nothing is stored of one that does not."""

import asyncio
import logging
from contextlib import suppress

from cachetools import TTLCache
from telegram import Bot, Update, User
from telegram.error import BadRequest, Forbidden, TelegramError

from bot.inbox.addressing import is_private
from bot.inbox.group_door import chat_behind, concerns_us, is_upkeep
from bot.inbox.membership import Membership
from bot.inbox.rate_limit import RateLimit
from coach.operations import inviting
from coach.operations.access import Access, Right
from coach.turn import Clock
from domain.access import Admission, Standing, fingerprint
from handlers.data import forget
from handlers.kit import notices

log = logging.getLogger(__name__)

_REMEMBERED_NOTICES = 100_000


class Door:
    def __init__(self, access: Access, messages_per_minute: int, clock: Clock) -> None:
        self._access = access
        self._clock = clock
        self._rate_limit = RateLimit(messages_per_minute)
        self._membership = Membership()
        self._told: TTLCache[tuple[int, str], bool] = TTLCache(_REMEMBERED_NOTICES, 60)
        self._telling: set[asyncio.Task[None]] = set()

    async def admits(self, update: Update) -> bool:
        user, database = update.effective_user, self._access.database
        if update.message and (gone := update.message.left_chat_member):
            self._membership.note(update.message.chat_id, gone.id, is_member=False)
            await self._access.note_left(gone.id, update.message.chat_id)
        if not is_private(update) and await is_upkeep(update, database):
            return True
        if user is None or not (is_private(update) or await concerns_us(update, database)):
            return False
        try:
            refusal = await (self._refusal_in_private if is_private(update) else self._refusal_in_group)(update, user)
        except TelegramError:
            refusal = notices.CANNOT_CHECK_ACCESS
        if refusal is None and not self._rate_limit.allows(update):
            refusal = notices.TAPPING_TOO_FAST if update.callback_query else notices.TOO_FAST
        if refusal:
            self._tell(update, user, refusal)
        return refusal is None

    async def would_admit(self, bot: Bot, user_id: int) -> bool:
        """Whether a learner could write to the bot now. Ask before writing to them. Raises TelegramError."""
        right = await self._access.right_of_person(user_id)
        if right is Right.NONE and await self._access.unclaimed_names():
            with suppress(BadRequest, Forbidden):
                right = await self._access.right_of_person(user_id, (await bot.get_chat(user_id)).username)
        return await self._is_in(bot, user_id, right)

    async def _refusal_in_private(self, update: Update, user: User) -> str | None:
        code = _invitation_in(update)
        if code:
            await inviting.accept(self._access, code, self._visitor(user, Standing.INVITED))
        right = await self._access.right_of_person(user.id, user.username)
        if not await self._is_in(update.get_bot(), user.id, right):
            if _asks_for_own_data(update) and await self._access.holds_records_of(user.id):
                return None
            return notices.INVITATION_SPENT if code else notices.not_allowed(user.id)
        await self._note(update, user, right)
        return None

    async def _refusal_in_group(self, update: Update, user: User) -> str | None:
        refusal, access = notices.not_allowed(user.id), self._access
        chat_id = await chat_behind(update, access.database)
        if chat_id is None:
            return refusal
        if user.is_bot:  # the stand-in for all anonymous admins, or for all channels
            return None if (await access.right_of_group(chat_id)).lets_in else refusal
        right = await access.right_of_person(user.id, user.username)
        if update.my_chat_member and right is Right.ADMIN:
            await access.note_group(chat_id, self._clock(), is_invited=True)
        group_right = await access.right_of_group(chat_id)
        if Right.SHOWN_OUT in (right, group_right):
            return refusal
        if group_right.lets_in:  # whoever speaks there is a member, and there is no need to ask Telegram
            self._membership.note(chat_id, user.id, is_member=True)
            await self._note(update, user, right, seen_in=chat_id)
            return None
        if update.my_chat_member:
            log.warning("群 %d 不是管理员邀请的，只有名单上的人能在那里用。/invite list 可以邀请它", chat_id)
        if not await self._is_in(update.get_bot(), user.id, right):
            return refusal
        await access.note_group(chat_id, self._clock(), is_invited=False)
        await self._note(update, user, right)
        return None

    async def _is_in(self, bot: Bot, user_id: int, right: Right) -> bool:
        if right is not Right.NONE:
            return right.lets_in
        return await self._membership.is_in_any(bot, user_id, await self._access.groups_to_ask_about(user_id))

    async def _note(self, update: Update, user: User, right: Right, seen_in: int | None = None) -> None:
        visitor = self._visitor(user, Standing.KNOWN if right.lets_in else Standing.GUEST, seen_in)
        # Only a message brings back a name that /forget has cleared: a second tap or blocking the bot does not.
        await self._access.note_person(visitor, renames=update.message is not None)

    def _visitor(self, user: User, standing: Standing, seen_in: int | None = None) -> Admission:
        return Admission(fingerprint(user.id), standing, self._clock(), user.id, user.full_name, seen_in)

    def _tell(self, update: Update, user: User, notice: str) -> None:
        """Say why, without holding up other updates: in a toast, or privately and at most once a minute."""

        async def tell() -> None:
            with suppress(TelegramError):
                if update.callback_query:
                    await update.callback_query.answer(notice)
                else:
                    await update.get_bot().send_message(user.id, notice)

        if not update.callback_query:
            if not is_private(update) or update.my_chat_member or (user.id, notice) in self._told:
                return
            self._told[user.id, notice] = True
        task = asyncio.create_task(tell())
        self._telling.add(task)
        task.add_done_callback(self._telling.discard)


def _asks_for_own_data(update: Update) -> bool:
    """Whether it is /export, /forget or a button of theirs, which stay open to a learner who is no longer let in."""
    if query := update.callback_query:
        return (query.data or "").partition(":")[0] in ("export", forget.CONFIRM, forget.KEEP)
    return update.message is not None and update.message.text in ("/export", "/forget")


def _invitation_in(update: Update) -> str | None:
    """The code in `/start <code>`, which Telegram sends when a link is opened."""
    text = ((update.message and update.message.text) or "").strip()
    code = text.removeprefix("/start ")
    return code if text.startswith("/start ") and inviting.is_code(code) else None
