"""Handles a review round's typed answers, and the buttons under its questions and marks."""

from telegram import Update

from coach.media.hearing import answer_keeper
from coach.practice.routing import RoundRequest
from coach.review.outcomes import Asked, Moved, NoRound, Stayed, Step, Summary
from coach.review.rounds import Press
from coach.turn import offers
from domain.cards import Rating
from domain.rounds import RoundKind
from handlers.cards.look_up import save_buttons
from handlers.kit.buttons import Row, StaleButton, button, keyboard, numbers
from handlers.kit.context import Context, is_spoken
from handlers.kit.sending import send, set_buttons, show, toast, typing
from handlers.media.listen import card_listen_button
from handlers.review import review
from handlers.review.asking import ask
from handlers.review.review import RoundWish
from handlers.review.round_text import (
    feedback_text,
    next_review,
    question_buttons,
    question_text,
    rating_row,
    summary_text,
)

_GONE = "这道题已经过去了。发 /review 可以接着复习"


async def on_answer(update: Update, context: Context, text: str) -> None:
    keep = await answer_keeper(context.turn) if is_spoken(update) else None
    async with typing(update):
        step = await context.coach.rounds.answer(context.turn, text, keep)
    await _present(update, context, step)


async def on_request(update: Update, context: Context, request: RoundRequest) -> None:
    rounds, turn = context.coach.rounds, context.turn
    match request.wish:
        case "ease":
            await _present(update, context, await rounds.ease(turn), "好，换成简单些的题。\n")
        case "hint":
            await _present(update, context, await rounds.hint(turn, None))
        case "give up":
            await _present(update, context, await rounds.give_up(turn, None))


async def on_choose(update: Update, context: Context, value: str) -> None:
    *press, option = numbers(value, 3)
    await _present(update, context, await context.coach.rounds.choose(context.turn, Press(*press), option))


async def on_hint(update: Update, context: Context, value: str) -> None:
    *press, count = numbers(value, 3)
    await _present(update, context, await context.coach.rounds.hint(context.turn, Press(*press), count))


async def on_give_up(update: Update, context: Context, value: str) -> None:
    await _present(update, context, await context.coach.rounds.give_up(context.turn, Press(*numbers(value, 2))))


async def on_reveal(update: Update, context: Context, value: str) -> None:
    await _present(update, context, await context.coach.rounds.reveal(context.turn, Press(*numbers(value, 2))))


async def on_rate(update: Update, context: Context, value: str) -> None:
    *press, rating = numbers(value, 3)
    await _present(update, context, await context.coach.rounds.rate(context.turn, Press(*press), _rating(rating)))


async def on_end(update: Update, context: Context, value: str) -> None:
    summary = await context.coach.rounds.stop(context.turn, Press(*numbers(value, 2)))
    await toast(update, None if summary else _GONE)
    if summary:
        await set_buttons(update, None)
        await send_summary(update, context, summary)


async def on_rerate(update: Update, context: Context, value: str) -> None:
    review_id, rating = numbers(value, 2)
    saved = await context.coach.rounds.rerate(context.turn, review_id, _rating(rating))
    await toast(update, next_review(saved) if saved else "这张卡片之后又复习过（或已删除），这个评分不能再改了")
    shown = update.effective_message.reply_markup if update.effective_message else None
    await set_buttons(update, keyboard(rating_row(saved), *(shown.inline_keyboard[1:] if shown else ())))


async def send_summary(update: Update, context: Context, summary: Summary) -> None:
    await send(update, summary_text(summary), keyboard(*await _what_next(context, summary)))


async def _present(update: Update, context: Context, step: Step, opening: str | None = None) -> None:
    await toast(update, _GONE if isinstance(step, NoRound) else None)
    match step:
        case NoRound() if not update.callback_query:
            await send(update, "这一轮已经结束了。发 /review 再来一轮。")
        case Stayed(asked, why):
            await show(update, question_text(asked, why), question_buttons(asked))
        case Moved(feedback, upcoming):
            if feedback:  # a pressed question becomes its own mark, so its options cannot be pressed again
                listen = await card_listen_button(context, feedback.current.item)
                await show(update, feedback_text(feedback), keyboard(rating_row(feedback.saved), listen))
            if isinstance(upcoming, Asked):
                await ask(update, context, upcoming, opening)
            else:
                await send_summary(update, context, upcoming)


async def _what_next(context: Context, summary: Summary) -> list[Row]:
    entries = [await context.coach.look_up.english(english) for english in summary.to_save]
    missed = [entry.item for entry in entries if entry]
    rows: list[Row] = [[save] for save in await save_buttons(context, missed)] if missed else []
    if summary.due.total:
        kind = RoundKind.FAST if summary.attempt.kind is RoundKind.FAST and summary.due.cards else RoundKind.REVIEW
        return [
            *rows,
            [button("再来一轮", review.AGAIN, await offers.keep(context.turn, RoundWish(kind, summary.collection)))],
        ]
    return [*rows, [button("学一组新词", "new")]]


def _rating(value: int) -> Rating:
    if value not in list(Rating):
        raise StaleButton
    return Rating(value)
