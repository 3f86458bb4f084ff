"""A message in Chinese. It is answered, never graded."""

from telegram import Update

from handlers.context import Context
from handlers.markup import escape, lines
from handlers.menu import fitting, menu_lines
from handlers.sending import send, typing


async def on_chinese(update: Update, context: Context, text: str) -> None:
    context.delivery.step_aside()
    async with typing(update):
        answer = await context.coach.conversation.answer_in_chinese(context.turn, text)
    if answer:
        await send(update, escape(answer))
    elif commands := fitting(text):
        await send(update, lines("你要找的可能是：", *menu_lines(commands)))
    else:
        await send(update, "试着用英语说说看，写错没关系，我会帮你改。不知道聊什么就发 /topic，用法见 /help。")
