"""Asking Telegram for updates. A whole batch is committed at once, and confirmed by the next request."""

import asyncio
import logging
from typing import cast

from telegram import Bot, Update
from telegram.error import Conflict, InvalidToken, RetryAfter, TelegramError

from bot.inbox.incoming import Fields
from bot.inbox.queue import DurableQueue
from bot.throttle import seconds_to_wait

log = logging.getLogger(__name__)

UPDATES = [
    Update.MESSAGE,
    Update.EDITED_MESSAGE,
    Update.CALLBACK_QUERY,
    Update.MY_CHAT_MEMBER,
    Update.POLL_ANSWER,
    Update.INLINE_QUERY,
]
FIRST_PAUSE_S = 0.5
_LONGEST_PAUSE_S = 15.0
_LONG_POLL_S, _SLOW_ANSWER_S = 25, 20


async def poll(bot: Bot, queue: DurableQueue) -> None:
    """Fill the queue until this is cancelled or the token is revoked."""
    offset, pause_s = 0, FIRST_PAUSE_S
    while True:
        try:
            updates = await _get_updates(bot, offset)
        except InvalidToken:
            raise
        except Exception as error:
            _explain(error)
            await asyncio.sleep(seconds_to_wait(error) if isinstance(error, RetryAfter) else pause_s)
            pause_s = min(2 * pause_s, _LONGEST_PAUSE_S)
            continue
        await queue.receive(bot, updates)
        # No offset is kept while idle: after a week Telegram numbers its updates afresh, perhaps lower.
        offset, pause_s = updates[-1]["update_id"] + 1 if updates else 0, FIRST_PAUSE_S


async def _get_updates(bot: Bot, offset: int) -> list[Fields]:
    """Telegram's own JSON. With the library's `get_updates`, one update that it cannot read fails the whole batch."""
    asked = {"offset": offset, "timeout": _LONG_POLL_S, "allowed_updates": UPDATES}
    return cast(list[Fields], await bot._post("getUpdates", asked, read_timeout=_LONG_POLL_S + _SLOW_ANSWER_S))


def _explain(error: Exception) -> None:
    if isinstance(error, Conflict):
        log.error("另一个程序也在用这个令牌收消息：请只保留一个")
    elif isinstance(error, TelegramError):
        log.warning("收不到 Telegram 的消息（%s），正在重试", type(error).__name__)
    else:
        log.exception("读不懂 Telegram 的回答，正在重试")
