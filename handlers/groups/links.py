"""Makes and reads the links that open a private chat and run a command there, since a bot cannot open one itself."""

from telegram import Bot, InlineKeyboardButton
from telegram.helpers import create_deep_linked_url

CLASS = "class"


def private_link(bot: Bot, command: str, label: str = "私聊我") -> InlineKeyboardButton:
    return InlineKeyboardButton(label, url=create_deep_linked_url(bot.username, command))


def linked_command(payload: str) -> tuple[str, str]:
    """Parse a link's command and argument. Anyone can make a link, so no argument that changes data is let through."""
    name, _, argument = payload.partition("_")
    return name, argument if name == CLASS else ""
