"""Handles a message that was taken for a question about English, once the learner says that it was none."""

from telegram import Update

from coach.text.language import english_part
from coach.turn import offers
from handlers.kit.buttons import StaleButton, number
from handlers.kit.context import Context
from handlers.kit.sending import set_buttons, toast
from handlers.lessons.lessons import MaybeTalk
from handlers.practice.practice import on_practice
from handlers.translation.into_english import say_sentence


async def on_only_talk(update: Update, context: Context, value: str) -> None:
    if (held := await offers.take(context.turn, number(value), MaybeTalk)) is None:
        raise StaleButton
    await toast(update)
    await set_buttons(update, None)
    if english := english_part(held.text):
        await on_practice(update, context, english, held.message_id, held.occasion)
    else:
        await say_sentence(update, context, held.text)
