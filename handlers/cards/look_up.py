"""Look-ups, which save nothing until a button is pressed."""

from collections.abc import Sequence
from dataclasses import dataclass

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, Update

from coach.media.reading_aloud import card_words
from coach.practice.triggers import SAY
from coach.turn import offers
from domain.cards import Item
from handlers.cards.card_text import example, full_card, headline, meaning, one_line, other_senses
from handlers.kit.buttons import Row, StaleButton, button, in_rows, keyboard, number
from handlers.kit.context import Context, message_of
from handlers.kit.markup import escape, italic, lines, shorten
from handlers.kit.sending import send, typing
from handlers.media.listen import card_listen_button, listen_button

SAVE, ALL = "save", "all"
_MOST_OFFERED, _MOST_IN_TWO_COLUMNS = 30, 12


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
    """False if no dictionary has it."""
    entry = await context.coach.look_up.english(word)
    if entry:
        form = f"也是 {escape(entry.form_of[0])} 的变形" if entry.form_of else None
        source = italic("释义和例句由模型编写") if entry.is_written else None
        text = lines(full_card(entry.item), other_senses(entry.other_senses), form, source)
        save = await save_buttons(context, [entry.item], ["存为卡片"])
        await send(update, text, keyboard([*save, *await card_listen_button(context, entry.item)]))
    return entry is not None


async def on_say(update: Update, context: Context, chinese: str) -> None:
    async with typing(update):
        found = await context.coach.look_up.chinese(context.turn, chinese)
    quoted = f"「{escape(shorten(chinese, 60))}」"
    if not found:
        parts = await chinese_word_rows(context, chinese)
        advice = "可以分开查：" if parts else "换个更短、更常见的说法试试？"
        await send(update, f"词典里没有{quoted}。{advice}", keyboard(*parts))
        return
    entries = (lines(f"{headline(item)} {escape(meaning(item))}", example(item)) for item in found)
    listen = await listen_button(context, " ".join(map(card_words, found)))
    markup = keyboard(*in_rows(await save_buttons(context, found), 2), listen)
    await send(update, lines(f"{quoted}可以说：", *entries), markup)


async def chinese_word_rows(context: Context, text: str) -> list[Row]:
    found = await context.coach.look_up.chinese_words_in(text)
    return in_rows((button(f"「{word}」怎么说", SAY, word) for word in found), 2)


async def on_explain(update: Update, context: Context, _argument: str) -> None:
    message = message_of(update)
    quoted = message.quote or message.reply_to_message
    async with typing(update):
        explained = await context.coach.look_up.explain(context.turn, (quoted and quoted.text) or "")
    if explained is None or not (explained.translation or explained.hard_words):
        await send(update, "哪个词不懂？发「那个词 是什么意思」就能查；发「太难了」我会换个简单的说法。")
        return
    heading = lines(escape(shorten(explained.text, 500)), escape(explained.translation) or None, "")
    await _offer_words(update, context, lines(heading, *map(one_line, explained.hard_words)), explained.hard_words)


async def _offer_words(update: Update, context: Context, text: str, items: Sequence[Item]) -> None:
    singles = await save_buttons(context, items) if items else []
    rows = in_rows(singles[:_MOST_OFFERED], 2 if len(singles) <= _MOST_IN_TWO_COLUMNS else 3)
    if len(singles) > 1:
        offer = str(singles[0].callback_data).rpartition(":")[0]
        rows.append([button(f"全部保存（{len(items)} 个）", offer, ALL)])
    await send(update, text, keyboard(*rows))
