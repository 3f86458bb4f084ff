"""A message in Chinese. It is answered, never graded."""

from telegram import Update

from handlers.cards.look_up import chinese_word_rows
from handlers.kit.buttons import keyboard
from handlers.kit.context import Context
from handlers.kit.markup import escape, lines
from handlers.kit.menu import MenuItem, menu_lines
from handlers.kit.routes import all_routes
from handlers.kit.sending import send, typing


async def on_chinese(update: Update, context: Context, text: str) -> None:
    context.delivery.step_aside()
    async with typing(update):
        answer = await context.coach.conversation.answer_in_chinese(context.turn, text)
    if answer:
        await send(update, escape(answer))
        return
    commands = _fitting(text)
    advice = "试着用英语说说看，写错没关系；哪个词不会说，直接写中文也行。用法见 /help。"
    look_ups = await chinese_word_rows(context, text)
    await send(update, lines("你要找的可能是：", *menu_lines(commands)) if commands else advice, keyboard(*look_ups))


def _fitting(text: str) -> list[MenuItem]:
    return [item for item in all_routes().menu if any(keyword in text for keyword in item.keywords.split())]
