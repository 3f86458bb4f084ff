"""Teaches a word book's next words, which /new shows while a book is studied."""

from telegram import Update

from coach.cards.books import lessons, plans
from coach.cards.books.lessons import BookLesson
from domain.cards import Item
from handlers.books.book import PLACE, SHELF
from handlers.books.book_text import today_text
from handlers.cards.card_text import full_card, other_senses
from handlers.kit.buttons import StaleButton, button, in_rows, keyboard, numbers
from handlers.kit.context import Context
from handlers.kit.markup import bold, lines, shorten
from handlers.kit.sending import send, show, toast

KNOWN, EXTRA = "book_known", "book_extra"
_MOST_OTHER_SENSES = 3


async def teach_from_book(update: Update, context: Context, *, is_extra: bool = False) -> None:
    await _show(update, context, await lessons.teach(context.turn, context.coach.lexicon, is_extra=is_extra))


async def on_extra(update: Update, context: Context, _value: str) -> None:
    await teach_from_book(update, context, is_extra=True)


async def on_known(update: Update, context: Context, value: str) -> None:
    lesson = await lessons.skip_known(context.turn, context.coach.lexicon, *numbers(value, 2))
    if lesson is None:
        raise StaleButton
    await toast(update, "跳过了，不会再教这个词")
    await _show(update, context, lesson, in_place=True)


async def _show(update: Update, context: Context, lesson: BookLesson, *, in_place: bool = False) -> None:
    overview = await plans.overview(context.turn, context.coach.lexicon)
    if overview is None:
        raise StaleButton
    standing = overview.standing
    words = [f"\n{await _word(context, card.item)}" for card in lesson.cards]
    text = lines(bold(standing.deck), *words, "", today_text(standing)) if words else today_text(standing)
    known = (button(shorten(f"认识 {card.item.english}", 24), KNOWN, lesson.id, card.id) for card in lesson.cards)
    onward = [button("开始复习", "review")]
    if not standing.left:
        onward.append(button("换一本", SHELF))
    elif not standing.is_held_back:
        onward.append(button("下一组", "new") if standing.room_today else button("再多学一组", EXTRA))
    placing = [button("太简单？测一下词汇量", PLACE)] if words and standing.plan.vocabulary is None else []
    await (show if in_place else send)(update, text, keyboard(*in_rows(known, 2), onward, placing))


async def _word(context: Context, item: Item) -> str:
    entry = await context.coach.look_up.english(item.english)
    return lines(full_card(item), other_senses(entry.other_senses[:_MOST_OTHER_SENSES]) if entry else None)
