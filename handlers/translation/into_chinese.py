"""English → Chinese: the 中文 button, and a sentence that the learner asks about."""

import re

from telegram import Update

from coach.text.language import CHINESE, english_words
from coach.translation.translator import LONGEST_ENGLISH, card_for
from handlers.cards.card_text import one_line
from handlers.cards.look_up import save_buttons, show_word
from handlers.kit.buttons import in_rows, keyboard
from handlers.kit.context import Context, message_of
from handlers.kit.markup import escape, italic, lines, shorten
from handlers.kit.sending import send, toast, typing
from handlers.translation.into_english import on_say
from handlers.translation.notices import MODEL_WRITTEN, no_translation, too_long
from handlers.translation.reply_buttons import english_behind

_MOST_WORDS = 6
_LONGEST_TERM_WORDS = 4
_CORRECTION = re.compile(r"^Correction: (.{1,4096}?)\nReason: ", re.MULTILINE | re.DOTALL)
_NOTHING_TO_EXPLAIN = "要我解释哪一句？引用那条消息再问，或者发「那个词 是什么意思」。"


async def on_in_chinese(update: Update, context: Context, value: str) -> None:
    english = await english_behind(update, context, value)
    await toast(update)
    await _explain(update, context, english)


async def on_explain(update: Update, context: Context, _argument: str) -> None:
    """Answer 什么意思 by translating the quoted message or else the coach's last: of a correction, its English."""
    message = message_of(update)
    quoted = message.quote or message.reply_to_message
    if text := (quoted and quoted.text) or await context.coach.look_up.last_message(context.turn):
        block = _CORRECTION.search(text)
        await on_translate(update, context, block[1] if block else text)
    else:
        await send(update, _NOTHING_TO_EXPLAIN)


async def on_translate(update: Update, context: Context, text: str) -> None:
    """Translate the text into whichever of English and Chinese it is not in."""
    words = english_words(text)
    if sum(map(len, CHINESE.findall(text))) > len(words):
        await on_say(update, context, text)
    elif not words:
        await send(update, _NOTHING_TO_EXPLAIN)
    elif len(words) > _LONGEST_TERM_WORDS or not await show_word(update, context, text):
        await _explain(update, context, text)


async def _explain(update: Update, context: Context, english: str) -> None:
    """Its Chinese, and its hardest words."""
    context.delivery.step_aside()
    async with typing(update):
        chinese = await context.coach.translator.to_chinese(context.turn, english)
        hard = (await context.coach.look_up.hardest_words(context.turn, english))[:_MOST_WORDS]
    lacking = too_long(LONGEST_ENGLISH) if len(english) > LONGEST_ENGLISH else None
    text = lines(
        f"<blockquote>{escape(shorten(english, 300))}</blockquote>",
        escape(chinese) if chinese else lacking or await no_translation(context.coach),
        *map(one_line, hard),
        italic(MODEL_WRITTEN) if chinese else None,
    )
    items = [*hard, card_for(english, chinese)] if chinese else hard
    labels = [*(f"存 {item.english}" for item in hard), "存整句"][: len(items)]
    await send(update, text, keyboard(*in_rows(await save_buttons(context, items, labels) if items else (), 2)))
