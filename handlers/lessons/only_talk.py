"""Handles a message that was taken for a question about English, once the learner says that it was none."""

from telegram import Update

from coach.practice.gate import Passed
from coach.text.language import english_part
from handlers.conversation.chat import answer_message
from handlers.kit.context import Context
from handlers.kit.sending import typing
from handlers.practice.practice import present, take_held_text
from handlers.translation.into_english import say_sentence


async def on_only_talk(update: Update, context: Context, value: str) -> None:
    held = await take_held_text(update, context, value)
    if not (english := english_part(held.text)):
        await say_sentence(update, context, held.text)
        return
    async with typing(update):
        outcome = await context.coach.gate.check(context.turn, english, held.message_id)
    if isinstance(outcome, Passed):  # `present` would take it for a question again
        await answer_message(update, context, outcome.text)
    else:
        await present(update, context, outcome)
