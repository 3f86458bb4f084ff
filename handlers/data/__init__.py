"""The learner's data: importing a file, /export and /forget."""

from telegram import Update

from handlers.context import Context
from handlers.routes import Routes

ROUTES = Routes()


async def on_file(update: Update, context: Context) -> None:
    pass
