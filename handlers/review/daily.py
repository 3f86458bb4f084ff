"""/daily [n]: shows today's words as one sheet to go through quickly."""

from telegram import InlineKeyboardMarkup, Update

from coach.cards.books import plans
from coach.review.daily import DEFAULT_SIZE, LARGEST_SIZE, Line, Sheet
from handlers.books.book_text import today_text
from handlers.cards.card_text import headline, listed, meaning
from handlers.kit.buttons import StaleButton, button, in_rows, keyboard, number, numbers
from handlers.kit.context import Context
from handlers.kit.markup import escape, lines, shorten, spoiler
from handlers.kit.sending import send, set_buttons, toast
from handlers.review.due_text import due_text, plan_text
from handlers.review.review import size_in

FORGOT, DONE = "daily_forgot", "daily_done"


async def on_daily(update: Update, context: Context, argument: str) -> None:
    size = size_in(argument, LARGEST_SIZE) if argument else DEFAULT_SIZE
    if size is None:
        await send(update, f"数量要在 1 到 {LARGEST_SIZE} 之间，例如 /daily 15。")
        return
    sheet = await context.coach.daily.show(context.turn, size)
    if not sheet.lines:
        book = await plans.overview(context.turn, context.coach.lexicon)
        await send(update, f"今天没有到期的卡片。{today_text(book.standing) if book else '词库里的词也都学过了。'}")
        return
    closing = "把没想起来的点出来，再点「完成」。" if sheet.id else "看过就算复习了，已经记下。"
    entries = (_entry(index, line) for index, line in enumerate(sheet.lines, start=1))
    due = f"{'今天' if sheet.id else '还'}{due_text(sheet.due)}。" if sheet.due.total else None
    text = lines("先想想意思，再点开遮住的部分核对。", *entries, "", due, plan_text(sheet.due.plan), closing)
    await send(update, text, _buttons(sheet))


async def on_forgot(update: Update, context: Context, value: str) -> None:
    sheet_id, index, forgotten = numbers(value, 3)
    sheet = await context.coach.daily.mark(context.turn, sheet_id, index, forgotten=bool(forgotten))
    if sheet is None:
        raise StaleButton
    await toast(update)
    await set_buttons(update, _buttons(sheet))


async def on_done(update: Update, context: Context, value: str) -> None:
    done = await context.coach.daily.finish(context.turn, number(value))
    if done is None:
        raise StaleButton
    await toast(update)
    await set_buttons(update, None)
    text = lines(
        f"记下了：{done.remembered}/{done.remembered + len(done.forgotten)} 个记得。",
        f"很快会再见到：{listed(done.forgotten)}" if done.forgotten else None,
        f"还{due_text(done.due)}。" if done.due.total else None,
        plan_text(done.due.plan),
    )
    await send(
        update, text, keyboard([button("再来一组", "daily"), *[button("开始复习", "review")] * bool(done.due.patterns)])
    )


def _entry(index: int, line: Line) -> str:
    item = line.item
    return lines(
        f"\n{index}. {headline(item)}{'' if line.review_count else ' 🆕'}",
        spoiler(meaning(item)),
        escape(shorten(item.example, 160)) or None,
    )


def _buttons(sheet: Sheet) -> InlineKeyboardMarkup | None:
    if sheet.id is None:
        return None
    toggles = (
        button(
            f"{'❌' if line.forgotten else f'{index + 1}.'} {shorten(line.item.english, 18)}",
            FORGOT,
            sheet.id,
            index,
            int(not line.forgotten),
        )
        for index, line in enumerate(sheet.lines)
    )
    return keyboard(*in_rows(toggles, 2), [button("完成", DONE, sheet.id)])
