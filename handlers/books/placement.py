"""Runs a word book's placement test, in one message that each answer rewrites."""

from telegram import Update

from coach.cards.books import placement
from coach.cards.books.placement import OPTIONS, QUESTIONS, Placement
from handlers.books.book import show_book
from handlers.kit.buttons import StaleButton, button, keyboard, numbers
from handlers.kit.context import Context
from handlers.kit.markup import bold, escape, lines, shorten
from handlers.kit.sending import show, toast

ANSWER = "book_answer"


async def on_place(update: Update, context: Context, _value: str) -> None:
    await _ask(update, await placement.begin(context.turn, context.coach.lexicon))


async def on_answer(update: Update, context: Context, value: str) -> None:
    test = await placement.answer(context.turn, context.coach.lexicon, *numbers(value, 3))
    if test is None:
        raise StaleButton
    await toast(update)
    if test.is_over:
        right = sum(question.is_right for question in test.questions)
        await show_book(update, context, f"测完了：{QUESTIONS} 题对了 {right} 题。你多半认识的词已经跳过。\n")
    else:
        await _ask(update, test)


async def _ask(update: Update, test: Placement) -> None:
    *earlier, question = test.questions
    number = len(test.questions)
    if earlier:
        last = earlier[-1]
        opening = f"{'✅' if last.is_right else '▫️'} {escape(last.english)}：{escape(last.options[last.right])}"
    else:
        opening = "题目会跟着你的水平变难或变简单，错一半很正常。不认识就别猜。"
    labels = (*question.options, "不认识")
    rows = ([button(shorten(labels[at], 24), ANSWER, test.id, number, at)] for at in range(OPTIONS + 1))
    await show(update, lines(opening, "", f"{number}/{QUESTIONS} {bold(question.english)}"), keyboard(*rows))
