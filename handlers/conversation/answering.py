"""Chooses what answers English that needs no correction: the chat, a lesson or the dictionary."""

from telegram import Update

from coach.practice.routing import question_about_english
from coach.practice.triggers import LESSON, LOOK_UP
from handlers.cards.look_up import show_word
from handlers.conversation.chat import answer_message
from handlers.kit.context import Context
from handlers.kit.routes import all_routes


async def answer_passed(update: Update, context: Context, text: str) -> None:
    """The chat model is never asked a fact about English."""
    routes = all_routes()
    if (asked := question_about_english(text)) is None:
        await answer_message(update, context, text)
    elif asked.name != LOOK_UP:
        await (routes.commands.get(asked.name) or routes.unlisted[asked.name])(update, context, asked.argument)
    elif not await show_word(update, context, asked.argument):
        await routes.commands[LESSON](update, context, text)
