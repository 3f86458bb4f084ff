"""Handles English in a group: said to the bot, or overheard in coach mode."""

from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from functools import partial

from telegram import InlineKeyboardMarkup

from coach.conversation.service import Answer, Answered, NothingSaid
from coach.groups.outbox import Rank
from coach.groups.talk import UnansweredInGroup
from coach.practice import routing, triggers
from coach.practice.gate import Corrected, Illegible, Outcome, Passed
from coach.practice.triggers import Command
from coach.practice.why import asks_why
from coach.text.language import english_part
from coach.turn import offers
from handlers.groups import lessons, translation
from handlers.groups.hearing import answered_button, answered_text, own_english_in, said_in
from handlers.groups.intro import on_help, on_personal
from handlers.groups.links import private_link
from handlers.groups.pacing import BUSY, model_slot, notice, stale_at
from handlers.groups.visit import Visit
from handlers.kit.buttons import StaleButton, button, keyboard, numbers
from handlers.kit.markup import escape
from handlers.practice.correction_block import copy_button, correction_block, shown_correction

GO_ON, DISPUTE, RETRY = "g_go_on", "g_dispute", "g_retry"
OVERHEARD_FRESH_FOR = timedelta(seconds=60)  # after that the talk has moved on
_BAND_IS_THE_GROUPS = "本群的难度由管理员用 /group 调整。"
_NO_REPLY = "你的消息我看过了，只是现在写不出回复。过一会儿再聊吧，纠错不受影响。"


async def on_addressed(visit: Visit) -> None:
    said = said_in(visit.message)
    if not said:
        await on_help(visit, "")
        return
    if (value := answered_button(visit.message, lessons.WHY)) and asks_why(said, answered_text(visit.message) or ""):
        await lessons.on_why_typed(visit, value)
        return
    match routing.route(said, routing.Situation(bot_asked=True), forwarded=bool(visit.message.forward_origin)):
        case routing.Practice(text):
            await present(visit, await _check(visit, text))
        case routing.Figure(text):
            await visit.take_part()
            await _answer(visit, text)
        case Command() as command:
            await _obey(visit, command)
        case routing.LongText():
            await present(visit, routing.LongText(said))
        case routing.Chinese():
            await notice(visit, "在群里请用英语跟我说。不会说的词或句子可以问：我迟到了用英语怎么说。")


async def on_edit(visit: Visit) -> None:
    if visit.person and (text := english_part(said_in(visit.message))):
        await present(visit, await visit.coach.groups.talk.check_edit(visit.turn, visit.group, text, visit.message.id))


async def on_overheard(visit: Visit) -> None:
    message, fresh_until = visit.message, visit.message.date + OVERHEARD_FRESH_FOR
    if (text := own_english_in(message)) is None:
        return
    is_in_time = partial(visit.chat.can_send, Rank.UNASKED, fresh_until)
    if corrected := await visit.coach.groups.talk.overhear(visit.turn, visit.group, text, message.id, is_in_time):
        await _send_block(visit, corrected, Rank.UNASKED, fresh_until)


async def on_go_on(visit: Visit, value: str) -> None:
    owner, event_id = numbers(value, 2)
    visit.require_owner(owner)
    outcome = await visit.coach.groups.talk.go_on(visit.turn, visit.group, event_id)
    await visit.toast(None if isinstance(outcome, Passed) else "这句已经聊过了，直接发下一句吧")
    await present(visit, outcome)


async def on_retry(visit: Visit, value: str) -> None:
    await _answer(visit, await _take_unanswered(visit, value))


async def on_only_talk(visit: Visit, value: str) -> None:
    """Check and answer a message that was taken for a question about English."""
    outcome = await _check(visit, await _take_unanswered(visit, value))
    await (_answer(visit, outcome.text) if isinstance(outcome, Passed) else present(visit, outcome))


async def _take_unanswered(visit: Visit, value: str) -> str:
    owner, offer_id = numbers(value, 2)
    visit.require_owner(owner)
    unanswered = await offers.take(visit.turn, offer_id, UnansweredInGroup)
    if unanswered is None or unanswered.group_id != visit.group.id:
        raise StaleButton
    await visit.toast()
    return unanswered.text


async def _obey(visit: Visit, command: Command) -> None:
    match command:
        case Command("add" | triggers.LOOK_UP | triggers.SAY | triggers.TRANSLATE, term):
            await translation.on_term(visit, term)
        case Command(triggers.LESSON, question):
            await lessons.on_lesson(visit, question)
        case Command(triggers.EXPLAIN) | triggers.EASIER:
            await _speak(visit, visit.coach.groups.talk.say_again_simply, answered_text(visit.message))
        case triggers.HARDER:
            await notice(visit, _BAND_IS_THE_GROUPS)
        case Command(name):
            await on_personal(visit, name)


async def _check(visit: Visit, text: str) -> Outcome:
    talk = visit.coach.groups.talk
    if await visit.take_part():
        return await talk.check(visit.turn, visit.group, text, visit.message.id)
    return await talk.check_anonymous(visit.group, text)


async def present(visit: Visit, outcome: Outcome | routing.LongText) -> None:
    match outcome:
        case Corrected():
            if not visit.chat.can_send(Rank.CHAT, stale_at(visit)):
                await notice(visit, BUSY)
            await _send_block(visit, outcome, Rank.CHAT, stale_at(visit))
        case Passed(text) if asked := routing.question_about_english(text):
            await _obey(visit, asked)
        case Passed(text):
            await _answer(visit, text)
        case routing.LongText():
            await visit.reply("这段太长了，请私聊我批改。", keyboard([private_link(visit.chat.bot, "start")]))
        case Illegible():
            await notice(visit, "这条我没看懂，不太像英语。检查一下拼写再发一次？")


async def _answer(visit: Visit, text: str) -> None:
    await _speak(visit, visit.coach.groups.talk.answer, text, UnansweredInGroup(visit.group.id, text))


async def _speak(
    visit: Visit, write: Callable[..., Awaitable[Answer]], about: str | None, retry: UnansweredInGroup | None = None
) -> None:
    async with model_slot(visit) as has_room:
        if not has_room:
            return
        match await write(visit.turn, visit.group, visit.chat.thread_id, about, is_anonymous=visit.person is None):
            case Answered(text):  # however late it is by now
                markup = keyboard(translation.HELP_BUTTONS)
                await visit.chat.say(escape(text), markup, reply_to=visit.message.id, rank=Rank.CHAT)
            case NothingSaid():
                await notice(visit, f"不认识的词可以问我：commute 是什么意思。{_BAND_IS_THE_GROUPS}")
            case _ if retry and visit.person:
                markup = keyboard([button("再试一次", RETRY, visit.person.id, await offers.keep(visit.turn, retry))])
                await visit.chat.say(_NO_REPLY, markup, reply_to=visit.message.id, rank=Rank.CHAT)
            case _:
                await notice(visit, _NO_REPLY)


async def _send_block(visit: Visit, corrected: Corrected, rank: Rank, fresh_until: datetime) -> None:
    text, markup = block_with_buttons(visit, corrected, was_addressed=rank is not Rank.UNASKED)
    await visit.chat.say(text, markup, reply_to=visit.message.id, rank=rank, stale_at=fresh_until)


def block_with_buttons(
    visit: Visit, corrected: Corrected, *, was_addressed: bool
) -> tuple[str, InlineKeyboardMarkup | None]:
    verdict, event_id = corrected.verdict, corrected.event_id
    row = list(copy_button(shown_correction(verdict)))
    if visit.person and was_addressed:
        row.append(button("继续聊", GO_ON, visit.person.id, event_id))
    if visit.person and verdict.is_mistaken:
        row.append(button("为什么", lessons.WHY, visit.person.id, event_id, 0))
        row.append(button("我没写错", DISPUTE, visit.person.id, event_id, int(was_addressed)))
    return correction_block(verdict, corrected.glosses), keyboard(row)
