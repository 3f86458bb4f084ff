"""/start: how the bot works, and three optional choices."""

from datetime import time

from telegram import Update

from coach.conversation.level import fix_band
from coach.reminders.preferences import reminder_of, set_time
from domain.findings import Strictness
from domain.levels import Band
from handlers.conversation.level import band_rows
from handlers.kit.buttons import StaleButton, choice, keyboard
from handlers.kit.context import Context
from handlers.kit.markup import lines
from handlers.kit.sending import show, toast
from handlers.practice.strictness import profile_row

CHOOSE = "first"
_REMINDERS = {"早 8 点提醒": time(8), "晚 8 点提醒": time(20), "不提醒": None}
_WELCOME = lines(
    "我是你的英语陪练，直接用英语跟我聊就行。",
    "写对了，我接着聊；写错了，我只给纠正，改好再继续。",
    "下面的难度、严格度和复习提醒可以不选，全部功能见 /help。",
)
_FOR_ADMINS = "你是管理员：/invite 邀请朋友或一个班、看谁在用，/admin 看运行情况。"


async def on_start(update: Update, context: Context, _argument: str) -> None:
    learner = await context.turn.learner()
    remind_at = (await reminder_of(context.turn)).local_time
    reminders = [choice(label, CHOOSE, label, chosen=at == remind_at) for label, at in _REMINDERS.items()]
    text = f"{_WELCOME}\n\n{_FOR_ADMINS}" if await context.coach.access.is_admin(learner.id) else _WELCOME
    await show(update, text, keyboard(*band_rows(learner, CHOOSE), profile_row(learner, CHOOSE), reminders))


async def on_first_choice(update: Update, context: Context, value: str) -> None:
    if value in list(Band):
        await fix_band(context.turn, Band(value))
    elif value in list(Strictness):
        await context.turn.change_learner(strictness=Strictness(value))
    elif value in _REMINDERS:
        await set_time(context.turn, _REMINDERS[value])
    else:
        raise StaleButton
    await toast(update)
    await on_start(update, context, "")
