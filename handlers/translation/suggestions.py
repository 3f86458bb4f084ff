"""Suggests two answers to the coach's reply, for the button 怎么回."""

from collections.abc import Sequence

from telegram import Update

from coach.translation.given import GivenEnglish
from coach.turn import offers
from handlers.kit.buttons import button, keyboard
from handlers.kit.context import Context
from handlers.kit.markup import bold, italic, lines
from handlers.kit.sending import send, toast, typing
from handlers.translation.into_english import SEND_GIVEN
from handlers.translation.reply_buttons import IN_CHINESE, ShownEnglish, english_behind

_FOR_ANY_REPLY = ("I'm not sure. Can you give me an example?", "Sorry, can you say that in another way?")


async def on_how_to_answer(update: Update, context: Context, value: str) -> None:
    reply = await english_behind(update, context, value)
    await toast(update)
    context.delivery.step_aside()
    async with typing(update):
        written = await context.coach.suggester.answers_to(context.turn, reply, (await context.turn.learner()).band)
    answers = two_answers(written)
    given = await offers.keep(context.turn, GivenEnglish(answers))
    shown = await offers.keep(context.turn, ShownEnglish(" ".join(answers)))
    sends = [button(f"发第 {index + 1} 句", SEND_GIVEN, given, index) for index in range(len(answers))]
    await send(update, suggestions_text(written), keyboard([*sends, button("中文", IN_CHINESE, shown)]))


def two_answers(written: Sequence[str]) -> tuple[str, ...]:
    return (*written, *_FOR_ANY_REPLY)[:2]


def suggestions_text(written: Sequence[str]) -> str:
    return lines(
        "可以这样回：" if written else "现在没有模型替你想，这两句什么时候都能用：",
        *(f"{place}. {bold(answer)}" for place, answer in enumerate(two_answers(written), start=1)),
        italic("照着发不计入成绩；改成自己的话更好。"),
    )
