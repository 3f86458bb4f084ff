"""Offers the hard words of a text or picture, a page at a time, for the learner to choose from."""

from collections.abc import Sequence
from itertools import groupby

from telegram import Update

from coach.lexicon.locate import locate
from coach.turn import offers
from domain.cards import Item
from handlers.cards.card_text import one_line
from handlers.cards.look_up import ALL, SAVE, Savable
from handlers.kit.buttons import StaleButton, button, in_rows, keyboard, numbers
from handlers.kit.context import Context
from handlers.kit.markup import bold, escape, lines, shorten
from handlers.kit.sending import send, typing

MORE = "preview_more"
_A_PAGE = 16
_LONGEST_SENTENCE = 400


async def on_pick(update: Update, context: Context, text: str, tags: Sequence[str] = ()) -> None:
    if hard := await _hard_words(update, context, text):
        await offer_words(update, context, "这段里的生词：", hard, tags)
    else:
        await send(update, "这段里没有超出你水平的词。想记哪一个，就发 /add 加那个词。")


async def on_others_text(update: Update, context: Context, text: str) -> None:
    """Offer the hard words of a text that someone else wrote. Such a text is never graded."""
    if hard := await _hard_words(update, context, text):
        await offer_words(update, context, "这段里的生词：", hard)
    else:
        await send(update, "别人写的内容我不批改。这段里也没有超出你水平的英文词。")


async def offer_words(
    update: Update, context: Context, heading: str, items: Sequence[Item], tags: Sequence[str] = ()
) -> None:
    offer = Savable(tuple(items), tuple(tags))
    await _send_page(update, heading, offer, await offers.keep(context.turn, offer), 0)


async def on_more(update: Update, context: Context, value: str) -> None:
    offer_id, start = numbers(value, 2)
    offer = await offers.look(context.turn, offer_id, Savable)
    if offer is None or start >= len(offer.items):
        raise StaleButton
    await _send_page(update, "其余的生词：", offer, offer_id, start)


async def _hard_words(update: Update, context: Context, text: str) -> list[Item]:
    async with typing(update):
        return await context.coach.picker.hard_words(text, (await context.turn.learner()).level)


async def _send_page(update: Update, heading: str, offer: Savable, offer_id: int, start: int) -> None:
    """Each sentence once, under its hard words."""
    page, rest = offer.items[start : start + _A_PAGE], len(offer.items) - start - _A_PAGE
    parts = [heading]
    for sentence, group in groupby(page, key=lambda item: item.example):
        words = list(group)
        parts += ["", *map(one_line, words)]
        if sentence:
            parts.append(f"<blockquote>{_with_bold(shorten(sentence, _LONGEST_SENTENCE), words)}</blockquote>")
    singles = (button(shorten(f"存 {item.english}", 30), SAVE, offer_id, at) for at, item in enumerate(page, start))
    markup = keyboard(
        *in_rows(singles, 2),
        [button(f"还有 {rest} 个，接着看", MORE, offer_id, start + _A_PAGE)] if rest > 0 else [],
        [button(f"全部保存（{len(offer.items)} 个）", SAVE, offer_id, ALL)] if len(offer.items) > 1 else [],
    )
    await send(update, lines(*parts, "", "还没有保存，点你要记的。"), markup)


def _with_bold(sentence: str, items: Sequence[Item]) -> str:
    marked, done = [], 0
    for start, end in sorted(found for item in items for found in locate(item.english, sentence) or ()):
        if start >= done:
            marked += [escape(sentence[done:start]), bold(sentence[start:end])]
            done = end
    return "".join([*marked, escape(sentence[done:])])
