"""/level, and the phrases 太难了 and 难一点: sets how hard the coach's English is."""

import re
from functools import partial

from telegram import InlineKeyboardMarkup, Update

from coach.conversation.level import fix_band, free_band, shift_band
from coach.conversation.service import NothingSaid
from coach.practice.triggers import EASIER, HARDER
from coach.text.plain import plain
from domain.learner import Learner, LevelFeedback
from domain.levels import Band, Cefr
from handlers.conversation.chat import show_draft, speak
from handlers.kit.buttons import Row, choice, in_rows, keyboard
from handlers.kit.context import Context
from handlers.kit.markup import bold, lines
from handlers.kit.sending import send, show

BAND_NAMES = {Band.A1_A2: "入门", Band.A2_B1: "初级", Band.B1_B2: "中级", Band.B2_C1: "高级"}


async def on_level(update: Update, context: Context, argument: str) -> None:
    wanted = re.sub(r"[\s~–—-]+", "-", plain(argument).upper())
    band = next((band for band, name in BAND_NAMES.items() if wanted in (band, band.replace("-", ""), name)), None)
    if wanted in list(Cefr):  # one level: the band that it tops
        band = next((band for band in Band if band.ceiling >= wanted), Band.B2_C1)
    if argument == EASIER.argument:
        await on_too_hard(update, context)
    elif argument == HARDER.argument:
        await _on_harder(update, context)
    elif band:
        await _show(update, await fix_band(context.turn, band))
    elif wanted in ("AUTO", "自动"):
        await _show(update, await free_band(context.turn))
    else:
        problem = "没有这个难度。请点下面的按钮，或发 /level B1-B2、/level auto。\n" if argument else None
        await _show(update, await context.turn.learner(), problem)


async def on_too_hard(update: Update, context: Context) -> None:
    shifted = await shift_band(context.turn, LevelFeedback.TOO_HARD)
    say_again = partial(context.coach.conversation.say_again_simply, context.turn, partial(show_draft, update))
    answer = await speak(update, context, say_again)
    if isinstance(answer, NothingSaid):
        await send(
            update, "好的，接下来我说得简单些。" if shifted.moved else "已经是最简单的一档了，我会尽量说短一点。"
        )


async def _on_harder(update: Update, context: Context) -> None:
    shifted = await shift_band(context.turn, LevelFeedback.TOO_EASY)
    await send(
        update,
        "好的，接下来我会说得难一点。" if shifted.moved else "已经是最难的一档了。想挑战可以试试 /topic 里的角色扮演。",
    )


def band_rows(learner: Learner, action: str) -> list[Row]:
    buttons = (
        choice(f"{name} {band}", action, band, chosen=learner.band_is_fixed and learner.band is band)
        for band, name in BAND_NAMES.items()
    )
    return in_rows(buttons, 2)


def _buttons(learner: Learner) -> InlineKeyboardMarkup | None:
    return keyboard(*band_rows(learner, "level"), [choice("自动", "level", "auto", chosen=not learner.band_is_fixed)])


async def _show(update: Update, learner: Learner, problem: str | None = None) -> None:
    mode = "固定" if learner.band_is_fixed else "自动"
    text = lines(
        problem,
        f"我说英语的难度：{bold(f'{BAND_NAMES[learner.band]} {learner.band}')}（{mode}）",
        "聊天时发「太难了」或「难一点」也能随时调整。",
    )
    await show(update, text, _buttons(learner))
