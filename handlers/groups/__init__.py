"""Study groups."""

from typing import Any

from telegram import Bot
from telegram.ext import BaseHandler

from handlers.context import Context
from handlers.routes import Routes

ROUTES = Routes()  # in the private chat
# Tried before all others, so each must match only what happens in a group, or a poll's answer.
HANDLERS: list[BaseHandler[Any, Context, None]] = []


async def publish_menus(bot: Bot) -> None:
    pass
