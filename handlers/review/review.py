"""/review and /quiz: starting a round."""

import re
from dataclasses import dataclass

from telegram import Update

from coach.cards.books.lessons import fill_round
from coach.review.outcomes import Began, NothingDue, UnknownCollection
from coach.review.rounds import DEFAULT_SIZE, LARGEST_SIZE
from coach.scheduling.book_pace import MOST_A_DAY
from coach.text.plain import plain
from coach.turn import offers
from domain.rounds import RoundKind
from handlers.cards.card_text import in_days, listed
from handlers.kit.buttons import StaleButton, button, keyboard, number
from handlers.kit.context import Context
from handlers.kit.markup import escape, lines
from handlers.kit.sending import send, toast
from handlers.progress.mistakes import recurring_text
from handlers.review.asking import ask
from handlers.review.due_text import plan_text

AGAIN = "review_again"
_USAGE = f"题数要在 1 到 {LARGEST_SIZE} 之间，例如 /review 20。卡片多的话可以用 /review fast。"


@dataclass(frozen=True)
class RoundWish:
    kind: RoundKind
    collection: str = ""
    size: int | None = None
    early: bool = False


async def on_review(update: Update, context: Context, argument: str) -> None:
    kind, size = RoundKind.REVIEW, None
    name: list[str] = []
    for word in argument.split():
        if word.lower() in ("fast", "快速"):
            kind = RoundKind.FAST
        elif re.fullmatch(r"[-+−]?[\d.,]+[个张题道]?", plain(word)) and not name:
            size = size_in(word, LARGEST_SIZE)
            if size is None:
                await send(update, _USAGE)
                return
        else:
            name.append(word)
    await _start(update, context, RoundWish(kind, " ".join(name).lstrip("#＃"), size))


async def on_quiz(update: Update, context: Context, _argument: str) -> None:
    await _start(update, context, RoundWish(RoundKind.QUIZ))


async def on_drill(update: Update, context: Context, _value: str) -> None:
    await _start(update, context, RoundWish(RoundKind.MISTAKES))


async def on_again(update: Update, context: Context, value: str) -> None:
    wish = await offers.look(context.turn, number(value), RoundWish)
    if wish is None:
        raise StaleButton
    await toast(update)
    await _start(update, context, wish)


def size_in(text: str, largest: int) -> int | None:
    text = text.rstrip("个张题道")
    return int(text) if text.isdecimal() and len(text) < 5 and 1 <= int(text) <= largest else None


async def _start(update: Update, context: Context, wish: RoundWish) -> None:
    new_words = 0
    if wish.kind in (RoundKind.REVIEW, RoundKind.FAST) and not await context.coach.rounds.is_open(context.turn):
        places = wish.size or (MOST_A_DAY if wish.kind is RoundKind.FAST else DEFAULT_SIZE)
        new_words = await fill_round(context.turn, context.coach.lexicon, places, wish.collection)
    start = await context.coach.rounds.start(context.turn, wish.kind, wish.size, wish.collection, early=wish.early)
    if not isinstance(start, UnknownCollection) and start.recurring:
        await send(update, recurring_text(start.recurring))
    match start:
        case NothingDue() if wish.kind is RoundKind.MISTAKES:
            await send(update, "现在没有要练的错误。")
        case Began(asked, due):
            opening = None
            if asked.kind is RoundKind.REVIEW and due.total > asked.size:
                opening = lines(f"到期的有 {due.total} 项，这一轮先来 {asked.size} 题。", plan_text(due.plan), "")
            opening = opening or (f"这一轮有 {new_words} 个词书里的新词。\n" if new_words else None)
            await ask(update, context, asked, opening)
        case NothingDue(None):
            await send(
                update,
                "现在没有可以复习的卡片。先学一组词，或发 /add 记下自己的生词。",
                keyboard([button("学一组新词", "new")]),
            )
        case NothingDue(int(days)) if days <= 0:  # a fast round leaves patterns out
            await send(update, "到期的卡片都复习完了，还有错误要巩固。", keyboard([button("开始复习", "review")]))
        case NothingDue(int(days), collection):
            early = await offers.keep(context.turn, RoundWish(RoundKind.REVIEW, collection, wish.size, early=True))
            where = f"「{escape(collection)}」" if collection else "现在"
            choices = [button("提前练一轮", AGAIN, early), button("学一组新词", "new")]
            await send(update, f"{where}没有到期的卡片，下一批在{in_days(days)}。", keyboard(choices))
        case UnknownCollection(known):
            yours = f"你有这些：{listed(known, 20)}" if known else "直接发 /review 复习全部卡片。"
            await send(update, f"没有这个牌组或标签。{yours}")
