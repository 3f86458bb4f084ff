"""Study groups."""

from typing import Any

from telegram import InlineKeyboardButton, Update
from telegram.ext import BaseHandler
from telegram.helpers import create_deep_linked_url

from handlers.groups.dispatch import InGroup
from handlers.groups.intro import publish_menus
from handlers.groups.links import CLASS
from handlers.groups.standings import on_class
from handlers.kit.buttons import keyboard
from handlers.kit.context import Context
from handlers.kit.routes import Routes
from handlers.kit.sending import send

__all__ = ["HANDLERS", "ROUTES", "publish_menus"]


async def _on_group_only(update: Update, _context: Context, _argument: str) -> None:
    invitation = create_deep_linked_url(update.get_bot().username, "group", group=True)
    text = "这个命令要在群里用。把我加进班级群或学习群，就能一起做小测、共用词表、看每周排行榜。"
    await send(update, text, keyboard([InlineKeyboardButton("把我加进群", url=invitation)]))


# In the private chat.
ROUTES = Routes(
    {CLASS: on_class} | dict.fromkeys(("group", "join", "leave", "leaderboard", "wordlist"), _on_group_only)
)
# Tried before all others, so each must match only what happens in a group, or a poll's answer.
HANDLERS: list[BaseHandler[Any, Context, None]] = [InGroup()]
