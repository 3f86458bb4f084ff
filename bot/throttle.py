from collections.abc import Callable, Coroutine
from typing import Any

from telegram.ext import AIORateLimiter

_QUEUE_IS_LONG = 4


class Throttle(AIORateLimiter):
    """Telegram's limits. A typing indicator counts against them, so it is dropped when real sends are waiting."""

    def __init__(self) -> None:
        super().__init__(max_retries=2)
        self._in_hand = 0

    async def process_request(
        self,
        callback: Callable[..., Coroutine[Any, Any, Any]],
        args: Any,
        kwargs: dict[str, Any],
        endpoint: str,
        data: dict[str, Any],
        rate_limit_args: int | None,
    ) -> Any:
        if endpoint.startswith("getChat"):  # not a send, yet the library would count it in a group's 20 a minute
            return await callback(*args, **kwargs)
        if endpoint == "sendChatAction" and self._in_hand >= _QUEUE_IS_LONG:
            return True
        self._in_hand += 1
        try:
            return await super().process_request(callback, args, kwargs, endpoint, data, rate_limit_args)
        finally:
            self._in_hand -= 1
