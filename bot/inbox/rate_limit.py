"""How many messages and taps a minute one sender may make."""

import time
from collections import deque

from cachetools import TTLCache
from telegram import Update

from bot.inbox.addressing import is_private, sender_of
from handlers.kit.routes import all_routes

_REMEMBERED = 100_000
_TAPS_PER_MESSAGE = 3  # /review fast takes two taps a card


class RateLimit:
    """Counts each sender's last minute, in memory. A limit of zero is none."""

    def __init__(self, messages_per_minute: int) -> None:
        self._per_minute = messages_per_minute
        self._recent: TTLCache[tuple[int, bool, str], deque[tuple[float, float]]] = TTLCache(_REMEMBERED, 120)

    def allows(self, update: Update) -> bool:
        """Count the update, unless it is too fast both as sent and as received. So a backlog from downtime gets in."""
        now, sender, limit = time.monotonic(), sender_of(update).user_id, self._per_minute
        if message := update.message or update.edited_message:
            kind, moments = "message", ((message.edit_date or message.date).timestamp(), now)
            sender = message.sender_chat.id if message.sender_chat else sender
        elif query := update.callback_query:
            runs_command = (query.data or "").partition(":")[0] in all_routes().commands
            kind, moments = "command" if runs_command else "tap", (now, now)
            limit *= 1 if runs_command else _TAPS_PER_MESSAGE
        else:
            return True
        if not limit:
            return True
        # Groups have an allowance of their own, so that they never shut a learner out of the private chat.
        key = sender, is_private(update), kind
        earlier = self._recent[key] = self._recent.get(key) or deque(maxlen=limit)
        if len(earlier) == limit and all(new - old < 60 for new, old in zip(moments, earlier[0], strict=True)):
            return False
        earlier.append(moments)
        return True
