"""Shows a word's dictionary entry with save buttons. Nothing is saved until one is pressed."""

from collections.abc import Sequence
from dataclasses import dataclass

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, Update

from coach.turn import offers
from domain.cards import Item
from handlers.cards.card_text import full_card, other_senses
from handlers.kit.buttons import StaleButton, button, keyboard, number
from handlers.kit.context import Context
from handlers.kit.markup import escape, italic, lines, shorten
from handlers.kit.sending import send
from handlers.media.listen import card_listen_button

SAVE, ALL = "save", "all"


@dataclass(frozen=True)
class Savable:
    items: tuple[Item, ...]
    tags: tuple[str, ...] = ()


async def save_buttons(
    context: Context, items: Sequence[Item], labels: Sequence[str] = ()
) -> list[InlineKeyboardButton]:
    offer_id = await offers.keep(context.turn, Savable(tuple(items)))
    labels = labels or [f"存 {item.english}" for item in items]
    return [button(shorten(label, 30), SAVE, offer_id, index) for index, label in enumerate(labels)]


async def chosen_items(context: Context, value: str) -> Savable:
    offer_id, _, which = value.partition(":")
    offer = await offers.look(context.turn, number(offer_id), Savable)
    chosen = offer and (offer.items if which == ALL else offer.items[number(which) :][:1])
    if not (offer and chosen):
        raise StaleButton
    return Savable(chosen, offer.tags)


def without_pressed(update: Update) -> InlineKeyboardMarkup | None:
    query, message = update.callback_query, update.effective_message
    rows = message.reply_markup.inline_keyboard if message and message.reply_markup else ()
    return keyboard(*([one for one in row if query and one.callback_data != query.data] for row in rows))


async def show_word(update: Update, context: Context, word: str) -> bool:
    """Send a word's dictionary entry with a save button. Returns False if no dictionary has it."""
    entry = await context.coach.look_up.english(word)
    if entry:
        form = f"也是 {escape(entry.form_of[0])} 的变形" if entry.form_of else None
        source = italic("释义和例句由模型编写") if entry.is_written else None
        text = lines(full_card(entry.item), other_senses(entry.other_senses), form, source)
        save = await save_buttons(context, [entry.item], ["存为卡片"])
        await send(update, text, keyboard([*save, *await card_listen_button(context, entry.item)]))
    return entry is not None
