"""/speak, pasted reports, /trend and /amend."""

from telegram import Update

from handlers.context import Context
from handlers.routes import Routes

ROUTES = Routes()


async def takes_report(update: Update, context: Context, text: str) -> bool:
    """True if the text was a speaking report, or part of one, and has been answered."""
    return False
