"""Voice notes and screenshots."""

from telegram import Update

from handlers.context import Context
from handlers.routes import Routes

ROUTES = Routes()


async def hear(update: Update, context: Context) -> str | None:
    """The transcript, which is then routed like typed text. None if the note has been dealt with."""
    return None


async def on_picture(update: Update, context: Context) -> None:
    pass
