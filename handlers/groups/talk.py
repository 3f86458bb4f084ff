"""Handles English in a group: said to the bot, or overheard in coach mode."""

from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from functools import partial

from coach.conversation.service import Answer, Answered, NothingSaid
from coach.groups.outbox import Rank
from coach.practice import routing, triggers
from coach.practice.gate import Corrected, Illegible, Outcome, Passed
from coach.practice.triggers import Command
from coach.text.language import english_part
from handlers.cards.card_text import full_card, one_line
from handlers.groups.hearing import answered_text, own_english_in, said_in
from handlers.groups.intro import on_help, on_personal
from handlers.groups.links import private_link
from handlers.groups.sending import FRESH_FOR
from handlers.groups.visit import Visit
from handlers.kit.buttons import StaleButton, button, keyboard, numbers
from handlers.kit.markup import escape, lines, shorten
from handlers.practice.correction_block import copy_button, correction_block, shown_correction

GO_ON, DISPUTE = "g_go_on", "g_dispute"
OVERHEARD_FRESH_FOR = timedelta(seconds=60)  # after that the talk has moved on
_NOTICE_RESTS = timedelta(minutes=5)
_MEANINGS_SHOWN = 3
_BAND_IS_THE_GROUPS = "本群的难度由管理员用 /group 调整。"
_BUSY = "同时找我的同学太多，有些消息我回不过来。过一会儿再发，或者私聊我。"


async def on_addressed(visit: Visit) -> None:
    said = said_in(visit.message)
    if not said:
        await on_help(visit, "")
        return
    match routing.route(said, routing.Situation(bot_asked=True), forwarded=bool(visit.message.forward_origin)):
        case routing.Practice(text):
            await _present(visit, await _check(visit, text))
        case routing.Figure(text):
            await visit.take_part()
            await _answer(visit, text)
        case Command("add" | triggers.SAY | triggers.TRANSLATE, term):
            await _explain(visit, term)
        case Command(triggers.EXPLAIN) | triggers.EASIER:
            await _speak(visit, visit.coach.groups.talk.say_again_simply, answered_text(visit.message))
        case triggers.HARDER:
            await _notice(visit, _BAND_IS_THE_GROUPS)
        case Command(name):
            await on_personal(visit, name)
        case routing.LongText():
            await _present(visit, routing.LongText(said))
        case routing.Chinese():
            await _notice(visit, "在群里请用英语跟我说。不会的词可以问：报销用英语怎么说。")


async def on_edit(visit: Visit) -> None:
    if visit.person and (text := english_part(said_in(visit.message))):
        await _present(visit, await visit.coach.groups.talk.check_edit(visit.turn, visit.group, text, visit.message.id))


async def on_overheard(visit: Visit) -> None:
    message, stale_at = visit.message, visit.message.date + OVERHEARD_FRESH_FOR
    if (text := own_english_in(message)) is None:
        return
    is_in_time = partial(visit.chat.can_send, Rank.UNASKED, stale_at)
    if corrected := await visit.coach.groups.talk.overhear(visit.turn, visit.group, text, message.id, is_in_time):
        await _send_block(visit, corrected, Rank.UNASKED, stale_at)


async def on_go_on(visit: Visit, value: str) -> None:
    owner, event_id = numbers(value, 2)
    visit.require_owner(owner)
    outcome = await visit.coach.groups.talk.go_on(visit.turn, visit.group, event_id)
    await visit.toast(None if isinstance(outcome, Passed) else "这句已经聊过了，直接发下一句吧")
    await _present(visit, outcome)


async def on_dispute(visit: Visit, value: str) -> None:
    owner, event_id, was_addressed = numbers(value, 3)
    visit.require_owner(owner)
    outcome = await visit.coach.groups.talk.dispute(visit.turn, visit.group, event_id)
    if outcome is None:
        raise StaleButton
    await visit.toast("已撤回：这次不算错，以后也不会再这样改你的句子")
    await visit.show("这条纠正已撤回。")
    if was_addressed:
        await _present(visit, outcome)


async def _check(visit: Visit, text: str) -> Outcome:
    talk = visit.coach.groups.talk
    if await visit.take_part():
        return await talk.check(visit.turn, visit.group, text, visit.message.id)
    return await talk.check_anonymous(visit.group, text)


async def _present(visit: Visit, outcome: Outcome | routing.LongText) -> None:
    match outcome:
        case Corrected():
            if not visit.chat.can_send(Rank.CHAT, _stale_at(visit)):
                await _notice(visit, _BUSY)
            await _send_block(visit, outcome, Rank.CHAT, _stale_at(visit))
        case Passed(text):
            await _answer(visit, text)
        case routing.LongText():
            await visit.reply("这段太长了，请私聊我批改。", keyboard([private_link(visit.chat.bot, "start")]))
        case Illegible():
            await _notice(visit, "这条我没看懂，不太像英语。检查一下拼写再发一次？")


async def _answer(visit: Visit, text: str) -> None:
    await _speak(visit, visit.coach.groups.talk.answer, text)


async def _speak(visit: Visit, write: Callable[..., Awaitable[Answer]], about: str | None) -> None:
    chat, stale_at = visit.chat, _stale_at(visit)
    visit.step_aside()
    async with visit.coach.groups.talk.reply_lock(visit.group):
        if not chat.can_send(Rank.CHAT, stale_at):
            await _notice(visit, _BUSY)
            return
        match await write(visit.turn, visit.group, chat.thread_id, about, is_anonymous=visit.person is None):
            case Answered(text):
                await chat.say(escape(text), reply_to=visit.message.id, rank=Rank.CHAT, stale_at=stale_at)
            case NothingSaid():
                await _notice(visit, f"不认识的词可以问我：commute 是什么意思。{_BAND_IS_THE_GROUPS}")
            case _:
                await _notice(visit, "你的消息我看过了，只是现在写不出回复。过一会儿再聊吧，纠错不受影响。")


async def _send_block(visit: Visit, corrected: Corrected, rank: Rank, stale_at: datetime) -> None:
    verdict, was_addressed = corrected.verdict, rank is not Rank.UNASKED
    row = list(copy_button(shown_correction(verdict)))
    if visit.person and was_addressed:
        row.append(button("继续聊", GO_ON, visit.person.id, corrected.event_id))
    if visit.person and verdict.is_mistaken:
        row.append(button("我没写错", DISPUTE, visit.person.id, corrected.event_id, int(was_addressed)))
    block = correction_block(verdict, corrected.glosses)
    await visit.chat.say(block, keyboard(row), reply_to=visit.message.id, rank=rank, stale_at=stale_at)


async def _explain(visit: Visit, term: str) -> None:
    items = await visit.coach.groups.word_list.meanings(term)
    if len(items) == 1:
        await visit.reply(full_card(items[0]))
    else:
        missing = f"词典里没有「{escape(shorten(term, 40))}」。检查一下拼写，或者换个说法。"
        await visit.reply(lines(*map(one_line, items[:_MEANINGS_SHOWN])) or missing)


async def _notice(visit: Visit, text: str) -> None:
    if visit.chat.is_first_in(_NOTICE_RESTS, text):
        await visit.reply(text)


def _stale_at(visit: Visit) -> datetime:
    """From when we took it up, so that what was said to us while the bot was down still gets its answer."""
    return visit.turn.now + FRESH_FOR
