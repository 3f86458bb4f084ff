"""/new [level] [theme or exam]: teaches new words. Alone, it goes on with the word book if there is one."""

import re

from telegram import Update

from coach.cards.books import plans
from coach.cards.teaching import NoSuchSet, Taught, backlog_first
from coach.lexicon.books import WRITTEN_BOOKS
from coach.text.plain import plain
from domain.exams import EXAMS, Exam, exam_named
from domain.levels import Cefr
from handlers.books.lesson import teach_from_book
from handlers.cards.card_text import full_card, listed
from handlers.kit.buttons import button, keyboard
from handlers.kit.context import Context
from handlers.kit.markup import bold, escape, lines, shorten
from handlers.kit.sending import send, typing
from handlers.review.due_text import due_text, plan_text

_LEVEL = re.compile(r"(?<![\w-])[A-Za-z][0-9](?![0-9A-Za-z-])", re.ASCII)
_LONGEST_THEME = 40


async def on_new(update: Update, context: Context, argument: str) -> None:
    named = _LEVEL.search(plain(argument))
    theme = " ".join(_LEVEL.sub("", plain(argument), count=1).split())
    if (named and named[0].upper() not in list(Cefr)) or len(theme) > _LONGEST_THEME:
        await send(update, "用法：/new 级别 主题，例如 /new B2 职场。级别从 A2 到 C2，两项都可以不写。")
        return
    if due := await backlog_first(context.turn):
        text = lines(f"现在{due_text(due)}，先把它们捡回来。", plan_text(due.plan), "自己遇到的生词，照常可以 /add。")
        await send(update, text, keyboard([button("开始复习", "review"), button("快速过一遍", "review", "fast")]))
        return
    exam = exam_named(theme)
    overview = None if named or (theme and not exam) else await plans.overview(context.turn, context.coach.lexicon)
    if overview and (exam is None or exam.key == overview.standing.book):
        await teach_from_book(update, context)
        return
    async with typing(update):
        outcome = await context.coach.teacher.teach(context.turn, Cefr(named[0].upper()) if named else None, theme)
    match outcome:
        case Taught():
            await _teach(update, context, outcome, exam)
        case NoSuchSet(nearest=()):
            await send(update, "词库里的词你已经全部学过了！新词可以用 /add 添加。")
        case NoSuchSet():
            problem = (
                "这个主题的词你都学过了"
                if outcome.is_exhausted
                else f"词库里没有「{escape(shorten(theme, 20))}」这个主题"
            )
            sets = ([button(f"{offer.theme} · {offer.level}", "new", offer.key)] for offer in outcome.nearest)
            await send(update, f"{problem}。看看这几组？", keyboard(*sets))


async def _teach(update: Update, context: Context, taught: Taught, named: Exam | None) -> None:
    added, had = taught.saved.added, taught.saved.had
    text = lines(
        f"{bold(taught.theme)} · {taught.level}" + ("（模型现写的）" if taught.by_endpoint else ""),
        *(f"\n{full_card(card.item)}" for card in added),
        "",
        f"你已经有：{listed(card.item.english for card in had)}" if had else None,
        f"这 {len(added)} 张卡片今天就可以复习。" if added else None,
    )
    exam = named or EXAMS.get((await context.turn.learner()).target_exam or "")
    has_book = exam and exam.key in WRITTEN_BOOKS and not await plans.overview(context.turn, context.coach.lexicon)
    markup = keyboard(
        [
            button("开始复习", "review"),
            button("再学一组", "new", f"{taught.level} {named.key}" if named else taught.level),
        ],
        [button(f"背整本{exam.name}词书", "book", exam.key)] if exam and has_book else [],
    )
    await send(update, text, markup)
