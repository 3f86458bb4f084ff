"""The buttons 中文 and 怎么回, under each reply, and 译回中文 under a translation."""

from dataclasses import dataclass

from telegram import InlineKeyboardButton, Update

from coach.turn import offers
from handlers.kit.buttons import Row, StaleButton, button, number
from handlers.kit.context import Context

IN_CHINESE, HOW_TO_ANSWER = "in_chinese", "how_to_answer"


@dataclass(frozen=True)
class ShownEnglish:
    text: str


async def help_buttons(context: Context, reply: str) -> Row:
    """Make a reply's 中文 and 怎么回 buttons. With no preface, they use the message's text, which saves a write."""
    held = [await offers.keep(context.turn, ShownEnglish(reply))] if context.delivery.preface else []
    return [button("中文", IN_CHINESE, *held), button("怎么回", HOW_TO_ANSWER, *held)]


async def back_to_chinese_button(context: Context, english: str) -> InlineKeyboardButton:
    """A learner who could not write the English cannot see where it strays from what they meant."""
    return button("译回中文", IN_CHINESE, await offers.keep(context.turn, ShownEnglish(english)))


async def english_behind(update: Update, context: Context, value: str) -> str:
    """The text that a pressed button stands under."""
    shown = await offers.look(context.turn, number(value), ShownEnglish) if value else update.effective_message
    if not (shown and shown.text):
        raise StaleButton
    return shown.text
