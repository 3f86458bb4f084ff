"""/stop."""

from telegram import Update

from handlers.context import Context
from handlers.sending import send


async def on_stop(update: Update, context: Context, _argument: str) -> None:
    await context.coach.conversation.leave_topic(context.turn)
    await send(update, "好的。想聊什么就用英语发给我。")
