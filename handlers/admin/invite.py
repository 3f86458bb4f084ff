"""/invite: makes invitation links for a friend or a class, lists who has access, and removes or restores it."""

from contextlib import suppress
from zoneinfo import ZoneInfo

from telegram import CopyTextButton, InlineKeyboardButton, InlineKeyboardMarkup, Update
from telegram.error import BadRequest, ChatMigrated, Forbidden
from telegram.helpers import create_deep_linked_url

from coach.operations import inviting
from coach.operations.access import Right
from coach.operations.roster import Entry, let_in, roster, show_out
from handlers.help.help import on_unknown_command
from handlers.kit.buttons import StaleButton, button, in_rows, keyboard, number, numbers
from handlers.kit.context import Context
from handlers.kit.markup import bold, escape, lines, shorten
from handlers.kit.sending import send, show, toast

PAGE, OUT, IN = "roster", "roster_out", "roster_in"

_PAGE_SIZE = 10
_CLASS, _LIST, _WITHDRAW = ("class", "班级", "班"), ("list", "名单"), ("revoke", "作废")
_RIGHTS = {
    Right.ADMIN: "管理员",
    Right.LISTED: "在 ALLOWED_USERS 里",
    Right.INVITED: "已邀请",
    Right.KNOWN: "原来就在用",
    Right.OPEN: "现在对所有人开放",
    Right.SHOWN_OUT: "已请出",
}
_USAGE = lines(
    "/invite 邀请一位朋友",
    f"/invite 40 一个链接邀请 40 人（最多 {inviting.MOST_PLACES}）",
    "/invite list 看谁在用，或请人出去",
    "/invite out 123456 按 ID 请出",
    "/invite revoke 作废已发出的链接",
)


async def on_invite(update: Update, context: Context, argument: str) -> None:
    if not await context.coach.access.is_admin(context.turn.learner_id):
        await on_unknown_command(update, "invite")
        return
    match argument.lower().split():
        case []:
            await _send_link(update, context, 1)
        case [word] if word in _CLASS:
            await _send_link(update, context, inviting.CLASS_PLACES)
        case [count] if count.isdecimal() and len(count) < 9 and 0 < int(count) <= inviting.MOST_PLACES:
            await _send_link(update, context, int(count))
        case [word] if word in _LIST:
            await send(update, *await _page(context, 0))
        case [word] if word in _WITHDRAW:
            await inviting.withdraw_all(context.coach.database)
            await send(update, "已发出的邀请链接都作废了。已经进来的人不受影响。")
        case ["out", chat_id]:
            entry = next((one for one in await roster(context.coach.access) if str(one.chat_id) == chat_id), None)
            await send(update, escape(await _show_out(context, entry)) if entry else "名单里没有这个 ID。")
        case _:
            await send(update, _USAGE)


async def on_page(update: Update, context: Context, value: str) -> None:
    await _require_admin(context)
    page = await _page(context, number(value))
    await toast(update)
    await show(update, *page)


async def on_out(update: Update, context: Context, value: str) -> None:
    entry, page = await _chosen(context, value)
    await toast(update, await _show_out(context, entry))
    await show(update, *await _page(context, page))


async def on_in(update: Update, context: Context, value: str) -> None:
    entry, page = await _chosen(context, value)
    if entry.right is not Right.ADMIN:
        await let_in(context.coach.access, entry, context.turn.now)
    has_left = entry.is_group and entry.right is Right.SHOWN_OUT
    await toast(update, "已允许。请把我重新加进这个群。" if has_left else f"{_name(entry)} 可以用了。")
    await show(update, *await _page(context, page))


async def _send_link(update: Update, context: Context, places: int) -> None:
    turn = context.turn
    link = create_deep_linked_url(update.get_bot().username, await inviting.invite_once(turn, places))
    until = (turn.now + inviting.VALID_FOR).astimezone(ZoneInfo((await turn.learner()).timezone))
    who = "把这个链接发给一位朋友，只能用一次" if places == 1 else f"把这个链接发给全班，最多 {places} 人可用"
    text = lines(
        f"{who}，{until.month} 月 {until.day} 日 {until:%H:%M} 前有效：",
        link,
        "",
        "也可以由你把我拉进一个群，群里的人就都能用。",
    )
    other = button("邀请一个班", "invite", _CLASS[0]) if places == 1 else button("邀请一位朋友", "invite")
    copy = InlineKeyboardButton("复制链接", copy_text=CopyTextButton(link))
    manage = [button("谁在用", "invite", _LIST[0]), button("作废所有链接", "invite", _WITHDRAW[0])]
    await send(update, text, keyboard([copy, other], manage))


async def _page(context: Context, page: int) -> tuple[str, InlineKeyboardMarkup | None]:
    entries = await roster(context.coach.access)
    last = max(len(entries) - 1, 0) // _PAGE_SIZE
    page = min(page, last)
    shown = list(enumerate(entries, start=1))[page * _PAGE_SIZE : (page + 1) * _PAGE_SIZE]
    groups = sum(entry.is_group for entry in entries)
    text = lines(
        bold(f"名单：{len(entries) - groups} 人" + (f"，{groups} 个群" if groups else "")),
        *(f"{at}. {_described(entry)}" for at, entry in shown),
        "",
        "请出后他们不能再用，也收不到提醒；学习记录保留，随时可以恢复。",
    )
    actions = [action for at, entry in shown for action in _actions(at, entry, page)]
    turning = [button(label, PAGE, to) for label, to in (("上一页", page - 1), ("下一页", page + 1)) if 0 <= to <= last]
    return text, keyboard(*in_rows(actions, 2), turning)


def _described(entry: Entry) -> str:
    lacking = "未邀请，群里只有名单上的人能用" if entry.is_group else "未邀请，在已邀请的群里才能用"
    identity = f"（{entry.chat_id}）" if entry.name and entry.chat_id else ""
    return f"{'群 ' if entry.is_group else ''}{escape(_name(entry))}{identity} · {_RIGHTS.get(entry.right, lacking)}"


def _actions(at: int, entry: Entry, page: int) -> list[InlineKeyboardButton]:
    name = f"{at}. {shorten(_name(entry), 10)}"
    offered = {
        Right.ADMIN: {},
        Right.SHOWN_OUT: {"恢复": IN},
        Right.NONE: {"邀请": IN, "请出": OUT},
    }.get(entry.right, {"请出": OUT})
    return [button(f"{verb} {name}", action, entry.key, page) for verb, action in offered.items()]


def _name(entry: Entry) -> str:
    return shorten(entry.name, 40) or str(entry.chat_id or "已删除数据的学员")


async def _show_out(context: Context, entry: Entry) -> str:
    """Gives what to tell the admin."""
    if entry.right is Right.ADMIN:
        return "管理员不能被请出。"
    await show_out(context.coach.access, entry, context.turn.now)
    if entry.chat_id and entry.is_group:
        with suppress(BadRequest, ChatMigrated, Forbidden):  # we are not there any more
            await context.bot.leave_chat(entry.chat_id)
    return f"已请出 {_name(entry)}。"


async def _chosen(context: Context, value: str) -> tuple[Entry, int]:
    await _require_admin(context)
    key, page = numbers(value, 2)
    for entry in await roster(context.coach.access):
        if entry.key == key:
            return entry, page
    raise StaleButton


async def _require_admin(context: Context) -> None:
    if not await context.coach.access.is_admin(context.turn.learner_id):
        raise StaleButton
