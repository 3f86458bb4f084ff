"""/book [book] [so many a day] [exam date]: chooses a word book and its pace, and shows the progress in it."""

import asyncio
from datetime import date, timedelta

from telegram import Update

from coach.cards.books import plans
from coach.cards.books.plans import Overview
from coach.cards.books.request import BookRequest, parse_book
from coach.scheduling.book_pace import FEWEST_A_DAY, MOST_A_DAY
from coach.scheduling.study_day import study_day
from domain.exams import EXAMS
from handlers.books.book_text import progress_text, today_text
from handlers.kit.buttons import button, choice, in_rows, keyboard
from handlers.kit.context import Context
from handlers.kit.markup import escape, italic, lines, shorten
from handlers.kit.sending import show

SHELF, PACE, DATE, NO_DATE, CLOSE, PLACE = (f"book_{name}" for name in "shelf pace date no_date close place".split())
_PACES = (10, 20, 30, 50, 80, 100)
_FURTHEST_EXAM = timedelta(days=3 * 366)


async def on_book(update: Update, context: Context, argument: str) -> None:
    today = study_day(context.turn.now, (await context.turn.learner()).timezone)
    request = parse_book(argument, today)
    if request.exam and not await asyncio.to_thread(context.coach.lexicon.books.words, request.exam.key):
        why = "要用到 ECDICT 词典，这台机器上没有" if request.exam.key == "toefl" else "还没有"
        await _offer_books(update, context, f"{request.exam.name}词书{why}。")
        return
    if problem := _problem(request, today):
        await _offer_books(update, context, problem) if request.unread else await show(update, problem)
        return
    changes: dict[str, object] = {"book": request.exam.key} if request.exam else {}
    if request.per_day:
        changes |= {"per_day": request.per_day, "exam_date": None}
    if request.exam_date:
        changes["exam_date"] = request.exam_date
    if changes:
        await plans.change_plan(context.turn, **changes)
    await show_book(update, context)


async def show_book(update: Update, context: Context, heading: str | None = None) -> None:
    overview = await plans.overview(context.turn, context.coach.lexicon)
    if overview is None:
        await _offer_books(update, context, heading)
        return
    standing = overview.standing
    is_tested = standing.plan.vocabulary is not None
    study = button("开始复习", "review") if standing.is_held_back or not standing.left else button("学新词", "new")
    markup = keyboard(
        [study, button("重测词汇量", PLACE)] if is_tested else [button("先测词汇量", PLACE), study],
        [button("每天学几个", PACE), button("考试日期", DATE), button("换一本", SHELF)],
    )
    await show(update, lines(heading, _details(overview)), markup)


async def on_shelf(update: Update, context: Context, _value: str) -> None:
    await _offer_books(update, context, None)


async def on_pace(update: Update, context: Context, _value: str) -> None:
    overview = await plans.overview(context.turn, context.coach.lexicon)
    current = overview and overview.standing.per_day
    text = lines(
        "每天学几个新词？以后每天的复习量会是它的好几倍。",
        "也可以直接写，例如 /book 25。",
        "现在的数量是按考试日期算的，改了就不再看考试日期。" if overview and overview.standing.days_to_exam else None,
    )
    choices = (choice(f"{count} 个", "book", count, chosen=count == current) for count in _PACES)
    await show(update, text, keyboard(*in_rows(choices, 3), [button("返回", "book")]))


async def on_date(update: Update, context: Context, _value: str) -> None:
    await context.coach.reception.await_argument(context.turn, "book")
    text = "哪天考试？发给我，例如 6月13日。我来算每天要学几个。"
    await show(update, text, keyboard([button("不设考试日期", NO_DATE), button("返回", "book")]))


async def on_no_date(update: Update, context: Context, _value: str) -> None:
    await plans.change_plan(context.turn, exam_date=None)
    await show_book(update, context)


async def on_close(update: Update, context: Context, _value: str) -> None:
    await plans.change_plan(context.turn, book=None)
    await show(update, "词书先放下了。学过的词照常复习；想继续就发 /book，进度还在。")


def _problem(request: BookRequest, today: date) -> str | None:
    if request.unread:
        what = "看不懂" if any(map(str.isdigit, request.unread)) else "没有这本词书："
        return f"{what}「{escape(shorten(request.unread, 20))}」。可以这样写：/book 六级、/book 每天30、/book 6月13日。"
    if request.per_day is not None and not FEWEST_A_DAY <= request.per_day <= MOST_A_DAY:
        return f"每天的新词要在 {FEWEST_A_DAY} 到 {MOST_A_DAY} 个之间，例如 /book 30。"
    if request.exam_date and not today < request.exam_date <= today + _FURTHEST_EXAM:
        return "考试日期要在今天之后、三年之内，例如 /book 6月13日。"
    return None


def _details(overview: Overview) -> str:
    standing = overview.standing
    size = standing.plan.vocabulary
    is_all_written = standing.book != "toefl"
    return lines(
        progress_text(overview),
        today_text(standing) if standing.left else None,
        f"词汇量估计约 {size}。" if size is not None else "从最常用的词学起。先花两分钟测词汇量，认识的就不用再背。",
        italic(f"词表来自 ECDICT，{'' if is_all_written else '部分'}释义和例句由模型编写。"),
    )


async def _offer_books(update: Update, context: Context, heading: str | None) -> None:
    shelf, overview = context.coach.lexicon.books, await plans.overview(context.turn, context.coach.lexicon)
    current = overview and overview.standing.book
    choices = [
        choice(f"{EXAMS[book].name} · {len(shelf.words(book))} 词", "book", book, chosen=book == current)
        for book in await asyncio.to_thread(shelf.offered)
    ]
    closing = [button("先不背了", CLOSE), button("返回", "book")] if current else []
    text = lines(heading, "背哪一本？每天学一些，最常用的在前；换书不会丢掉学过的词。")
    await show(update, text, keyboard(*in_rows(choices, 2), closing))
