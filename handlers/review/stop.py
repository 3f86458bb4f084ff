"""/stop: end the round, or else the topic."""

from telegram import Update

from handlers.conversation.debrief import send_debrief
from handlers.exercises.messages import takes_stop
from handlers.kit.context import Context
from handlers.kit.sending import send
from handlers.review.answers import send_summary


async def on_stop(update: Update, context: Context, _argument: str) -> None:
    if await takes_stop(update, context):
        return
    if summary := await context.coach.rounds.stop(context.turn):
        await send_summary(update, context, summary)
    elif debrief := await context.coach.conversation.leave_topic(context.turn):
        await send_debrief(update, context, debrief)
    else:
        await send(update, "好的。想聊什么就用英语发给我。")


async def on_cancel(update: Update, _context: Context, _argument: str) -> None:
    await send(update, "好的，已取消。")
