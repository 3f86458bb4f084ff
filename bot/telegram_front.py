"""Telegram as the front end: the connection and the command menu."""

from collections.abc import Iterator
from contextlib import contextmanager

import httpx
from telegram import Bot, BotCommand, BotCommandScopeAllPrivateChats
from telegram.error import InvalidToken, TelegramError
from telegram.ext import ApplicationBuilder
from telegram.request import HTTPXRequest

from bot.runtime import FrontEnd
from bot.settings import Settings
from bot.throttle import SENDS_IN_FLIGHT, Throttle
from domain.errors import SetupError
from handlers.groups.intro import publish_menus
from handlers.help.description import publish_description
from handlers.kit.routes import all_routes

_SPARE_CONNECTIONS = 4  # for downloads, and for questions about members
_PASTE_PAUSE_S = 2.0


def telegram_front(settings: Settings, throttle: Throttle | None = None) -> FrontEnd:
    def connection(size: int) -> HTTPXRequest:
        proxy = httpx.Proxy(settings.proxy_url) if settings.proxy_url else None
        return HTTPXRequest(size, proxy=proxy, connect_timeout=10, read_timeout=20, pool_timeout=60)

    builder = (
        ApplicationBuilder()
        .token(settings.bot_token.get_secret_value() if settings.bot_token else "")
        .base_url(f"{settings.bot_api_url}/bot")
        .base_file_url(f"{settings.bot_api_url}/file/bot")
        .request(connection(SENDS_IN_FLIGHT + _SPARE_CONNECTIONS))
        .get_updates_request(connection(1))
        .rate_limiter(throttle or Throttle())
    )
    return FrontEnd(builder, _PASTE_PAUSE_S, has_door=True)


async def publish_commands(bot: Bot) -> None:
    commands = [BotCommand(item.name, item.summary) for item in all_routes().menu]
    await bot.set_my_commands(commands, BotCommandScopeAllPrivateChats())
    await publish_menus(bot)
    await publish_description(bot)


@contextmanager
def explaining_telegram_errors() -> Iterator[None]:
    """Turn a failure to reach Telegram into advice. The library's own messages hold the token."""
    try:
        yield
    except InvalidToken:
        raise SetupError(
            "Telegram 不认这个令牌：请向 @BotFather 发 /token 重新获取，填到 PEILIAN_BOT_TOKEN。"
        ) from None
    except TelegramError as error:
        raise SetupError(
            f"连不上 Telegram（{type(error).__name__}）：请检查网络和 PEILIAN_BOT_API_URL，"
            "或设置 PEILIAN_PROXY_URL（如 socks5://127.0.0.1:1080）。"
        ) from None
