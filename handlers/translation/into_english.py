"""Translates Chinese into English, and lets the learner send that English as their message."""

import asyncio
from collections.abc import Sequence

from telegram import Update

from coach.media.reading_aloud import card_words
from coach.translation.given import GivenEnglish
from coach.translation.translator import LONGEST_CHINESE, card_for
from coach.turn import offers
from coach.turn.offers import HeldText
from domain.cards import Item
from handlers.cards.card_text import example, headline, meaning
from handlers.cards.look_up import save_buttons, without_pressed
from handlers.conversation.answering import answer_passed
from handlers.kit.buttons import StaleButton, button, in_rows, keyboard, number, numbers
from handlers.kit.context import Context
from handlers.kit.markup import bold, escape, italic, lines, shorten
from handlers.kit.sending import send, set_buttons, toast, typing
from handlers.media.listen import listen_button
from handlers.practice.correction_block import copy_button
from handlers.translation.notices import MODEL_WRITTEN, no_translation, too_long
from handlers.translation.reply_buttons import back_to_chinese_button

SEND_GIVEN, TRANSLATE_HELD = "send_given", "translate_held"


async def on_say(update: Update, context: Context, chinese: str) -> None:
    """Answer X 用英语怎么说: a word gets the dictionary's choices, and anything longer a translation."""
    if items := await asyncio.to_thread(context.coach.translator.terms.cards_for, chinese):
        await _offer_words(update, context, chinese, items)
    else:
        await say_sentence(update, context, chinese)


async def say_sentence(update: Update, context: Context, chinese: str) -> None:
    if len(chinese) > LONGEST_CHINESE:
        await send(update, too_long(LONGEST_CHINESE))
        return
    context.delivery.step_aside()
    async with typing(update):
        english = await context.coach.translator.to_english(context.turn, chinese)
    if english is None:
        await _word_by_word(update, context, chinese)
        return
    given = await offers.keep(context.turn, GivenEnglish((english,)))
    save = await save_buttons(context, [card_for(english, chinese)], ["存为卡片"])
    markup = keyboard(
        [button("就发这句", SEND_GIVEN, given, 0), *copy_button(english)],
        [await back_to_chinese_button(context, english), *save, *await listen_button(context, english)],
    )
    await send(update, lines("用英语可以说：", bold(english), italic(MODEL_WRITTEN)), markup)


async def on_translate_held(update: Update, context: Context, value: str) -> None:
    if (held := await offers.take(context.turn, number(value), HeldText)) is None:
        raise StaleButton
    await toast(update)
    await set_buttons(update, None)
    await say_sentence(update, context, held.text)


async def on_send_given(update: Update, context: Context, value: str) -> None:
    """Answer suggested English as if the learner had sent it. It is not checked, so nothing is counted."""
    offer_id, index = numbers(value, 2)
    given = await offers.look(context.turn, offer_id, GivenEnglish)
    if given is None or index >= len(given.texts):
        raise StaleButton
    await toast(update)
    await set_buttons(update, without_pressed(update) if len(given.texts) == 1 else None)
    await answer_passed(update, context, given.texts[index])


async def _offer_words(update: Update, context: Context, chinese: str, items: Sequence[Item]) -> None:
    entries = (lines(f"{headline(item)} {escape(meaning(item))}", example(item)) for item in items)
    listen = await listen_button(context, " ".join(map(card_words, items)))
    markup = keyboard(*in_rows(await save_buttons(context, items), 2), listen)
    await send(update, lines(f"「{escape(shorten(chinese, 60))}」可以说：", *entries), markup)


async def _word_by_word(update: Update, context: Context, chinese: str) -> None:
    """With no translation, what the glossary and the dictionary have."""
    terms = context.coach.translator.terms
    if whole := await asyncio.to_thread(terms.cards_for, chinese):
        await _offer_words(update, context, chinese, whole)
        return
    items = await asyncio.to_thread(terms.cards_in, chinese)
    text = lines(
        await no_translation(context.coach),
        *(f"{escape(item.chinese)} {bold(item.english)}" for item in items),
        "试着自己用英语说，写错没关系；哪个词不会，夹着中文写也行。",
    )
    await send(update, text, keyboard(*in_rows(await save_buttons(context, items) if items else (), 2)))
