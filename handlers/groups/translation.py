"""Help in Chinese for a group: words, whole sentences both ways, and the buttons 中文 and 怎么回."""

from coach.groups.outbox import Rank
from coach.text.language import CHINESE
from coach.translation.given import GivenEnglish
from coach.translation.translator import LONGEST_CHINESE, LONGEST_ENGLISH
from coach.turn import offers
from handlers.cards.card_text import full_card, one_line
from handlers.groups.pacing import accept_tap, model_slot
from handlers.groups.visit import Visit
from handlers.kit.buttons import Row, StaleButton, button, keyboard
from handlers.kit.markup import bold, escape, italic, lines, shorten
from handlers.practice.correction_block import copy_button
from handlers.translation.notices import MODEL_WRITTEN, no_translation, too_long
from handlers.translation.suggestions import suggestions_text, two_answers

IN_CHINESE, HOW_TO_ANSWER = "g_chinese", "g_answer"
HELP_BUTTONS: Row = (button("中文", IN_CHINESE), button("怎么回", HOW_TO_ANSWER))
_MEANINGS_SHOWN = 3


async def on_term(visit: Visit, term: str) -> None:
    """The dictionary's answer, or else a translation of Chinese or of several English words."""
    items = await visit.coach.groups.word_list.meanings(term)
    if items:
        await visit.reply(full_card(items[0]) if len(items) == 1 else lines(*map(one_line, items[:_MEANINGS_SHOWN])))
    elif CHINESE.search(term):
        await _into_english(visit, term)
    elif len(term.split()) > 1:
        await _into_chinese(visit, term)
    else:
        await visit.reply(f"词典里没有「{escape(shorten(term, 40))}」。检查一下拼写，或者换个说法。")


async def on_in_chinese(visit: Visit, _value: str) -> None:
    await _into_chinese(visit, await _reply_tapped(visit, IN_CHINESE))


async def on_how_to_answer(visit: Visit, _value: str) -> None:
    reply = await _reply_tapped(visit, HOW_TO_ANSWER)
    async with model_slot(visit) as has_room:
        if has_room:
            written = await visit.coach.suggester.answers_to(await visit.paying_turn(), reply, visit.group.band)
            await _give(visit, two_answers(written), suggestions_text(written))


async def _reply_tapped(visit: Visit, action: str) -> str:
    if not visit.message.text:
        raise StaleButton
    await accept_tap(visit, action, visit.message.id)
    return visit.message.text


async def _into_english(visit: Visit, chinese: str) -> None:
    if len(chinese) > LONGEST_CHINESE:
        await visit.reply(too_long(LONGEST_CHINESE))
        return
    async with model_slot(visit) as has_room:
        if not has_room:
            return
        if english := await visit.coach.translator.to_english(await visit.paying_turn(), chinese):
            text = lines("用英语可以说：", bold(english), italic(MODEL_WRITTEN))
            await _give(visit, (english,), text, copy_button(english))
        else:
            await visit.reply(await no_translation(visit.coach))


async def _into_chinese(visit: Visit, english: str) -> None:
    if len(english) > LONGEST_ENGLISH:
        await visit.reply(too_long(LONGEST_ENGLISH))
        return
    async with model_slot(visit) as has_room:
        if has_room:
            chinese = await visit.coach.translator.to_chinese(await visit.paying_turn(), english)
            text = lines(escape(chinese), italic(MODEL_WRITTEN)) if chinese else await no_translation(visit.coach)
            await visit.chat.say(text, reply_to=visit.message.id, rank=Rank.CHAT)


async def _give(visit: Visit, english: tuple[str, ...], text: str, buttons: Row = ()) -> None:
    """Show English for the member to send. If they do, it is no evidence of their level."""
    if visit.person:
        await offers.keep(visit.turn, GivenEnglish(english))
    await visit.chat.say(text, keyboard(buttons), reply_to=visit.message.id, rank=Rank.CHAT)
