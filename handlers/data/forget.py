"""/forget: deletes the learner's data, once they confirm."""

from datetime import date

from telegram import Update

from coach.operations.forgetting import forget, last_backup_goes_on
from handlers.kit.buttons import button, keyboard, number
from handlers.kit.context import Context
from handlers.kit.markup import bold, lines
from handlers.kit.sending import send, show, toast, typing

CONFIRM, KEEP = "forget_yes", "forget_no"

_CONFIRM_WITHIN_S = 600


async def on_forget(update: Update, context: Context, _argument: str) -> None:
    text = lines(
        bold("要删除你的全部数据吗？"),
        "卡片、复习记录、练习消息、错题、口语记录和设置都会删除，不能恢复。想留一份的话，先导出。",
        _about_backups(await last_backup_goes_on(context.turn)),
    )
    confirm = button("确认删除", CONFIRM, int(context.turn.now.timestamp()))
    await send(update, text, keyboard([button("先导出一份", "export", "json")], [confirm, button("取消", KEEP)]))


async def on_confirm(update: Update, context: Context, value: str) -> None:
    is_late = context.turn.now.timestamp() - number(value) > _CONFIRM_WITHIN_S
    await toast(update)
    if is_late:
        await show(update, "这次确认已经过期，什么都没有删。要删除的话，请再发一次 /forget。")
        return
    goes_on = await last_backup_goes_on(context.turn)
    async with typing(update):
        await forget(context.turn)
    text = lines(
        "你的数据已经全部删除。",
        _about_backups(goes_on),
        "这个聊天窗口里的消息，要你自己在 Telegram 里清除。",
        "再给我发消息，就是从头开始。",
    )
    await show(update, text)


async def on_keep(update: Update, _context: Context, _value: str) -> None:
    await toast(update)
    await show(update, "好的，什么都没有删。")


def _about_backups(goes_on: date | None) -> str:
    if goes_on is None:
        return "数据库服务或管理员另存的备份里可能还有，请联系管理员。"
    return (
        f"以前的自动备份里还有，最后一份会在 {goes_on.month} 月 {goes_on.day} 日前删掉（机器人停机的话顺延），"
        "用它恢复也不会带回你的数据。管理员另存的备份，请联系管理员。"
    )
