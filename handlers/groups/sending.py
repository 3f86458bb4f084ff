"""Sends messages to a group: in the right topic, within its rate limit, and wherever the chat has moved to."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import TypeVar

from telegram import Bot, InlineKeyboardMarkup, LinkPreviewOptions, Message, ReplyParameters
from telegram.constants import ParseMode
from telegram.error import BadRequest, ChatMigrated, Forbidden

from coach.groups import lifecycle
from coach.groups.outbox import QueuedSend, Rank
from coach.services import Coach
from domain.groups import Group
from handlers.kit.markup import split_message

log = logging.getLogger(__name__)

T = TypeVar("T")

FRESH_FOR = timedelta(seconds=90)
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
_NO_TOPIC = ("message thread not found", "topic_closed", "topic_deleted")
_NO_RIGHTS = ("not enough rights", "have no rights", "chat_write_forbidden", "chat_restricted", "chat_send_")
_NOTHING_TO_CHANGE = (
    "not modified",
    "to edit not found",
    "can't be edited",
    "already been closed",
    "to stop not found",
    "can't be stopped",
)


@dataclass(frozen=True)
class GroupChat:
    """Sends to a group, or to one topic of a forum."""

    bot: Bot
    coach: Coach
    group: Group
    thread_id: int | None

    async def say(
        self,
        text: str,
        markup: InlineKeyboardMarkup | None = None,
        *,
        reply_to: int | None = None,
        rank: Rank = Rank.COMMAND,
        stale_at: datetime | None = None,
    ) -> None:
        parts = list(split_message(text))
        for index, part in enumerate(parts, start=1):
            send = partial(self.send_now, part, markup if index == len(parts) else None, reply_to, rank is Rank.UNASKED)
            await self._post(send, rank, stale_at)

    async def edit(self, message_id: int, text: str, markup: InlineKeyboardMarkup | None = None) -> None:
        def request(chat_id: int) -> Awaitable[object]:
            return self.bot.edit_message_text(
                text, chat_id, message_id, None, ParseMode.HTML, markup, link_preview_options=_NO_PREVIEW
            )

        await self._post(partial(self.call, request), Rank.COMMAND, None)

    def is_first_in(self, span: timedelta, notice: str) -> bool:
        return self.coach.groups.outbox.is_first_in(span, self.group.id, notice, self.coach.clock())

    def can_send(self, rank: Rank, by: datetime) -> bool:
        return self.coach.groups.outbox.can_send(self.group.id, rank, self.coach.clock(), by)

    async def send_now(
        self, text: str, markup: InlineKeyboardMarkup | None = None, reply_to: int | None = None, silent: bool = False
    ) -> Message | None:
        """Send a message at once, for a caller that has already taken its place in the rate limit."""
        return await self.call(
            lambda chat_id: self.bot.send_message(
                chat_id,
                text,
                ParseMode.HTML,
                disable_notification=silent or None,
                reply_markup=markup,
                message_thread_id=self.thread_id,
                link_preview_options=_NO_PREVIEW,
                reply_parameters=ReplyParameters(reply_to, allow_sending_without_reply=True) if reply_to else None,
            )
        )

    async def call(self, request: Callable[[int], Awaitable[T]]) -> T | None:
        """Run `request` with the chat's id, following a moved chat. None if Telegram refuses for good."""
        database, chat_id = self.coach.database, self.group.chat_id
        try:
            try:
                return await request(chat_id)
            except ChatMigrated as moved:
                await lifecycle.move(database, chat_id, moved.new_chat_id)
                chat_id = moved.new_chat_id
                return await request(chat_id)
        except (Forbidden, BadRequest) as error:
            complaint = error.message.lower()
            if isinstance(error, Forbidden) or "chat not found" in complaint:
                self.coach.groups.outbox.discard(self.group.id)
                await lifecycle.note_removed(database, chat_id, self.coach.clock())
            elif any(words in complaint for words in _NO_TOPIC):
                if self.thread_id == self.group.daily_thread_id:
                    await lifecycle.change(database, self.group.id, self.coach.clock(), daily_thread_id=None)
            elif any(words in complaint for words in _NO_RIGHTS):
                log.warning("群 %d 不允许机器人发这类消息", chat_id)
            elif not any(words in complaint for words in _NOTHING_TO_CHANGE):
                raise
        return None

    async def _post(self, send: Callable[[], Awaitable[object]], rank: Rank, stale_at: datetime | None) -> None:
        now = self.coach.clock()
        await self.coach.groups.outbox.post(self.group.id, QueuedSend(rank, stale_at or now + FRESH_FOR, send), now)
