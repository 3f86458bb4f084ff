"""Telegram as the front end: the connection, polling and the command menu."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import httpx
from telegram import BotCommand, BotCommandScopeAllPrivateChats, Update
from telegram.error import Conflict, InvalidToken, TelegramError
from telegram.ext import ApplicationBuilder
from telegram.request import HTTPXRequest

from bot.inbox.door import Door
from bot.runtime import FrontEnd, Runtime
from bot.settings import Settings
from bot.throttle import Throttle
from domain.errors import SetupError
from handlers.groups import publish_menus
from handlers.menu import MENU

log = logging.getLogger(__name__)

_UPDATES = [Update.MESSAGE, Update.EDITED_MESSAGE, Update.CALLBACK_QUERY, Update.MY_CHAT_MEMBER, Update.POLL_ANSWER]
_REQUESTS_IN_FLIGHT = 8  # httpx's pool slows down as it grows
_PASTE_PAUSE_S = 2.0


def telegram_front(settings: Settings) -> FrontEnd:
    def connection(size: int) -> HTTPXRequest:
        proxy = httpx.Proxy(settings.proxy_url) if settings.proxy_url else None
        return HTTPXRequest(size, proxy=proxy, connect_timeout=10, read_timeout=20, pool_timeout=60)

    builder = (
        ApplicationBuilder()
        .token(settings.bot_token.get_secret_value() if settings.bot_token else "")
        .base_url(f"{settings.bot_api_url}/bot")
        .base_file_url(f"{settings.bot_api_url}/file/bot")
        .request(connection(_REQUESTS_IN_FLIGHT))
        .get_updates_request(connection(1))
        .rate_limiter(Throttle())
    )
    return FrontEnd(builder, Door(settings.allowed_users, settings.messages_per_minute), _PASTE_PAUSE_S)


async def start_polling(runtime: Runtime) -> None:
    application = runtime.application
    commands = [BotCommand(item.name, item.summary) for item in MENU]
    await application.bot.set_my_commands(commands, BotCommandScopeAllPrivateChats())
    await publish_menus(application.bot)
    if application.updater:
        await application.updater.start_polling(timeout=25, allowed_updates=_UPDATES, error_callback=_on_polling_error)


@contextmanager
def explaining_telegram_errors() -> Iterator[None]:
    """The library's own messages hold the token, so they are not passed on."""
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


def _on_polling_error(error: TelegramError) -> None:
    if isinstance(error, Conflict):
        log.error("另一个程序也在用这个令牌收消息：请只保留一个")
    else:
        log.warning("收不到 Telegram 的消息（%s），正在重试", type(error).__name__)
