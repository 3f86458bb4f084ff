"""Handles a message that was taken for a question about English, once the learner says that it was none."""

from telegram import Update

from coach.text.language import english_part
from handlers.kit.context import Context
from handlers.practice.practice import on_practice, take_held_text
from handlers.translation.into_english import say_sentence


async def on_only_talk(update: Update, context: Context, value: str) -> None:
    held = await take_held_text(update, context, value)
    if english := english_part(held.text):
        await on_practice(update, context, english, held.message_id)
    else:
        await say_sentence(update, context, held.text)
