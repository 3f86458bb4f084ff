"""Putting a round's question to the learner."""

from telegram import Update

from coach.review.outcomes import Asked
from domain.questions import Format
from handlers.kit.context import Context
from handlers.kit.markup import lines
from handlers.kit.sending import send
from handlers.media.listen import say_aloud
from handlers.review.round_text import question_buttons, question_text


async def ask(update: Update, context: Context, asked: Asked, opening: str | None = None) -> None:
    await send(update, lines(opening, question_text(asked)), question_buttons(asked))
    if (question := asked.current.question).format is Format.LISTEN:
        await say_aloud(update, context, question.solution)
