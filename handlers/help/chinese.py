"""Answers a message in Chinese with help on the bot, or else with its English. It is never graded."""

from telegram import Update

from coach.lessons.asking import has_lesson
from coach.turn import offers
from coach.turn.offers import HeldText
from handlers.help.questions import commands_asked_about, help_for
from handlers.kit.buttons import button, keyboard
from handlers.kit.context import Context, message_of
from handlers.kit.markup import lines
from handlers.kit.menu import menu_lines
from handlers.kit.sending import send
from handlers.translation.into_english import TRANSLATE_HELD, say_sentence


async def on_chinese(update: Update, context: Context, text: str) -> None:
    if (found := help_for(text)) is None:
        await say_sentence(update, context, text)
        return
    held = await offers.keep(context.turn, HeldText(text, message_of(update).id))
    commands = [item for item in found.commands if item.name != "help"]
    answer = lines(*found.answers, *menu_lines(commands), "全部用法见 /help。")
    await send(update, answer, keyboard([button("我是想把这句译成英语", TRANSLATE_HELD, held)]))


def is_about_commands(question: str) -> bool:
    """Whether a question is about commands, not English words. A written lesson wins: speak 和 talk, book 怎么用."""
    return bool(commands_asked_about(question)) and ("/" in question or not has_lesson(question))
