"""/remind, /timezone, and the reminder itself."""

from zoneinfo import ZoneInfo

import httpx
from telegram import Bot, ChatMember, Update
from telegram.error import BadRequest, Forbidden, RetryAfter, TelegramError

from coach.reminders import preferences
from coach.reminders.clock_time import parse_time
from coach.reminders.tick import Notice, Sending
from coach.reminders.zones import find_zone, zone_name
from coach.review.rounds import DEFAULT_SIZE
from domain.reminders import DEFAULT_TIME
from handlers.books.book_text import reminder_text
from handlers.kit.buttons import button, choice, in_rows, keyboard
from handlers.kit.context import Context
from handlers.kit.markup import bold, escape, lines, shorten
from handlers.kit.sending import send, send_to, show
from handlers.review.due_text import due_text, plan_text

ASK = "ask"
_OFF = ("off", "关", "关闭", "关掉", "不提醒", "取消")
_TIMES = ("07:30", "12:30", "18:30", "20:00", "21:00", "22:00")
_CITIES = ("北京", "东京", "新加坡", "悉尼", "伦敦", "柏林", "纽约", "多伦多", "洛杉矶")


async def on_remind(update: Update, context: Context, argument: str) -> None:
    turn, problem = context.turn, None
    if argument == ASK:
        await context.coach.reception.await_argument(turn, "remind")
        await send(update, "几点提醒你？例如 20:30 或 晚上9点。")
        return
    if argument.lower() in _OFF:
        await preferences.set_time(turn, None)
    elif chosen := DEFAULT_TIME if argument.lower() in ("on", "开") else parse_time(argument):
        await preferences.set_time(turn, chosen)
    elif argument:
        problem = "这个时间我没看懂，提醒没有改。请写成 /remind 20:30（00:00 到 23:59）。\n"
        await _wait_again(update, context, "remind")
    learner, at = await turn.learner(), (await preferences.reminder_of(turn)).local_time
    state = (
        f"每天 {bold(f'{at:%H:%M}')}（{escape(zone_name(learner.timezone))}时间），有内容到期才会提醒。"
        if at
        else "已关闭。"
    )
    times = (choice(time, "remind", time, chosen=bool(at) and time == f"{at:%H:%M}") for time in _TIMES)
    others = [
        button("其他时间", "remind", ASK),
        choice("关闭", "remind", "off", chosen=not at),
        button("改时区", "timezone"),
    ]
    await show(update, lines(problem, f"复习提醒：{state}"), keyboard(*in_rows(times, 3), others))


async def on_timezone(update: Update, context: Context, argument: str) -> None:
    turn = context.turn
    if argument == ASK:
        await context.coach.reception.await_argument(turn, "timezone")
        await send(update, "你在哪个城市？中文、英文都行。")
        return
    zone = find_zone(argument) if argument else None
    if zone:
        await preferences.set_timezone(turn, zone)
    current = (await turn.learner()).timezone
    state = f"{bold(zone_name(current))}（{current}），现在是 {turn.now.astimezone(ZoneInfo(current)):%H:%M}。"
    if zone:
        await show(update, f"时区已设为：{state}")
        return
    if argument:
        await _wait_again(update, context, "timezone")
    problem = f"没找到「{escape(shorten(argument, 30))}」，时区没有改。试试附近的大城市，或 UTC+8 这样的写法。\n"
    cities = in_rows((button(city, "timezone", city) for city in _CITIES), 3)
    await show(
        update,
        lines(problem if argument else None, f"你的时区：{state}"),
        keyboard(*cities, [button("其他城市", "timezone", ASK)]),
    )


async def on_membership(update: Update, context: Context) -> None:
    change = update.my_chat_member
    if change and change.new_chat_member.status == ChatMember.BANNED:
        await preferences.note_blocked(context.coach.database, change.chat.id)


async def send_reminder(bot: Bot, learner_id: int, notice: Notice) -> Sending:
    due, book = notice.due, notice.book
    size = f"先来一轮，{DEFAULT_SIZE} 题就好。" if due.total > DEFAULT_SIZE else "几分钟就能复习完。"
    reviews = lines(f"今天{due_text(due)}，{size}", plan_text(due.plan)) if due.total else None
    markup = keyboard(
        [button("开始复习", "review")] * bool(due.total)
        + [button("学新词", "new")] * bool(book and book.room_today)
        + [button("改提醒时间", "remind")]
    )
    try:
        await send_to(bot, learner_id, lines(reviews, reminder_text(book) if book and not due.plan else None), markup)
    except (Forbidden, BadRequest):  # blocked, deleted, or a learner who exists only in the terminal
        return Sending.BLOCKED
    except TelegramError as error:
        never_left = isinstance(error.__cause__, httpx.ConnectError | httpx.ConnectTimeout | httpx.PoolTimeout)
        return Sending.NOT_SENT if never_left or isinstance(error, RetryAfter) else Sending.SENT
    return Sending.SENT


async def _wait_again(update: Update, context: Context, command: str) -> None:
    """After a slip in answer to our question, the next message is another try. A sentence was no such slip."""
    text = (update.message and update.message.text) or "/"
    if not text.startswith("/") and len(text.split()) == 1:
        await context.coach.reception.await_argument(context.turn, command)
