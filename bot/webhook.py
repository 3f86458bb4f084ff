"""The port: Telegram's updates by POST, and a health check by GET.

The library's server will not do: it opens only once it may answer, which in a deploy is after the host has seen
it open, and it holds a request for as long as the store is away.
"""

import hashlib
import hmac
import json
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus

from telegram import Bot
from tornado.httpserver import HTTPServer
from tornado.web import Application, RequestHandler

from bot.inbox.queue import DurableQueue
from bot.settings import Settings
from domain.errors import SetupError
from store.outage import StoreAway

log = logging.getLogger(__name__)

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
_DEFAULT_PORT = 8080
_LARGEST_BODY = 1 << 20
_PATIENCE_S = 120


def webhook_secret(settings: Settings) -> str:
    """The secret that Telegram must send. The default comes from the token, so two processes in a deploy agree."""
    if settings.webhook_secret:
        return settings.webhook_secret.get_secret_value()
    token = settings.bot_token.get_secret_value() if settings.bot_token else ""
    return hmac.new(token.encode(), b"peilian webhook", hashlib.sha256).hexdigest()


@asynccontextmanager
async def listening(settings: Settings, bot: Bot, queue: DurableQueue) -> AsyncIterator[None]:
    """Serve the health check and any webhook, on every path, for a proxy may rewrite it."""
    given = {"secret": webhook_secret(settings), "bot": bot, "queue": queue}
    route = (".*", _Updates, given) if settings.webhook_url else (".*", _Health, {})
    server = HTTPServer(
        Application([route], log_function=lambda _: None),
        max_body_size=_LARGEST_BODY,
        body_timeout=_PATIENCE_S,
        idle_connection_timeout=_PATIENCE_S,
    )
    port = settings.port or _DEFAULT_PORT
    try:
        server.listen(port, settings.listen_address)
    except OSError as error:
        raise SetupError(
            f"无法监听 {settings.listen_address}:{port}（{error.strerror}）：请改设 PORT 或 PEILIAN_LISTEN_ADDRESS。"
        ) from error
    try:
        yield
    finally:
        server.stop()
        await server.close_all_connections()


class _Health(RequestHandler):
    def get(self) -> None:
        self.write("ok")

    def head(self) -> None:
        pass


class _Updates(_Health):
    def initialize(self, secret: str, bot: Bot, queue: DurableQueue) -> None:
        self._secret, self._bot, self._queue = secret, bot, queue

    async def post(self) -> None:
        self.set_status(await self._take())

    async def _take(self) -> HTTPStatus:
        if not hmac.compare_digest(self.request.headers.get(SECRET_HEADER, "").encode(), self._secret.encode()):
            return HTTPStatus.FORBIDDEN
        try:
            fields = json.loads(self.request.body)
        except ValueError:
            return HTTPStatus.BAD_REQUEST
        if not (isinstance(fields, dict) and "update_id" in fields):
            return HTTPStatus.BAD_REQUEST
        try:
            await self._queue.offer(self._bot, fields)
        except StoreAway as error:
            log.error("%s Telegram 稍后会重发。", error)
            return HTTPStatus.SERVICE_UNAVAILABLE
        return HTTPStatus.OK
