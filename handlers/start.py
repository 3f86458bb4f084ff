"""/start: how the bot works, and three optional choices."""

from telegram import Update

from coach.conversation.level import fix_band
from domain.findings import Strictness
from domain.levels import Band
from handlers.buttons import StaleButton, keyboard
from handlers.context import Context
from handlers.level import band_rows
from handlers.markup import lines
from handlers.sending import show
from handlers.strictness import profile_row

CHOOSE = "first"
_WELCOME = lines(
    "我是你的英语陪练，直接用英语跟我聊就行。",
    "写对了，我接着聊；写错了，我只给纠正，改好再继续。",
    "下面的难度和严格度可以不选，全部功能见 /help。",
)


async def on_start(update: Update, context: Context, _argument: str) -> None:
    learner = await context.turn.learner()
    await show(update, _WELCOME, keyboard(*band_rows(learner, CHOOSE), profile_row(learner, CHOOSE)))


async def on_first_choice(update: Update, context: Context, value: str) -> None:
    if value in list(Band):
        await fix_band(context.turn, Band(value))
    elif value in list(Strictness):
        await context.turn.change_learner(strictness=Strictness(value))
    else:
        raise StaleButton
    await on_start(update, context, "")
