"""Transcribes a voice note, asks whether it was heard rightly, and handles the button 听错了 under its answer."""

from contextlib import suppress
from datetime import timedelta
from functools import partial

from telegram import Audio, Message, Update, VideoNote, Voice

from coach.media import hearing
from coach.media.hearing import Fit, Heard, Note, Spoken, Transcribed
from coach.media.station import Obstructed
from coach.media.transcribing import LONGEST_NOTE_S, Unheard
from coach.practice.routing import question_about_english
from coach.turn import offers
from handlers.cards.look_up import without_pressed
from handlers.conversation.answering import answer_passed
from handlers.kit.buttons import StaleButton, button, keyboard, number
from handlers.kit.context import Context, Preface, message_of
from handlers.kit.files import download
from handlers.kit.markup import escape, italic, lines, shorten
from handlers.kit.sending import send, set_buttons, show, toast, typing
from handlers.media.notices import HEARING, announcer, obstacle_text
from handlers.practice.practice import on_practice
from handlers.review.asking import ask

Sound = Audio | VideoNote | Voice

MISHEARD, CONFIRM, DENY = "misheard", "heard_yes", "heard_no"
_AGAIN = "再说一次，或者打字发给我。"
_FOLDED_FROM = 400  # characters
_ASKING = "没太听清，你说的是这句吗？"
_NO_FILE = Voice("", "", timedelta())
UNHEARD = {
    Unheard.TOO_LONG: "这条语音太长了，我最多听 5 分钟（20 MB）。请分成几条短的再发。",
    Unheard.BROKEN: "这段声音打不开，文件可能坏了。请按住麦克风重新录一条。",
    Unheard.NO_SPEECH: "没有听到说话声。找个安静的地方，离麦克风近一点再说一次？",
    Unheard.NOT_ENGLISH: "这条听起来不是英语。语音我只听英语，中文请打字。",
}


async def hear(update: Update, context: Context) -> str | None:
    """Transcribe a voice note, to be routed like typed text. None if the note has been answered here."""
    try:
        heard = await _transcribe(update, context)
    except Obstructed as obstructed:
        await send(update, obstacle_text(HEARING, obstructed.obstacle))
        return None
    if isinstance(heard, Unheard):
        await send(update, UNHEARD[heard])
    elif heard.fit is Fit.UNCONFIRMED:
        choices = [button("对，就是这句", CONFIRM, heard.offer_id), button("听错了", DENY, heard.offer_id)]
        await send(update, lines(transcript_html(heard.text), "", _ASKING), keyboard(choices))
    else:
        return await _to_route(update, context, heard)
    return None


async def confirmed(update: Update, context: Context) -> tuple[Update, str] | None:
    """Handle 对，就是这句: return the voice note as if just sent, and its transcript. None if already dealt with."""
    heard = None
    with suppress(StaleButton):
        pressed = (update.callback_query and update.callback_query.data) or ""
        heard = await hearing.confirm(context.turn, number(pressed.partition(":")[2]))
    await toast(update, None if heard else "这条已经处理过了")
    if heard is None:
        return None
    await show(update, "好，按这句来。")
    message = Message(
        heard.message_id, context.turn.now, message_of(update).chat, update.effective_user, voice=_NO_FILE
    )
    note = Update(update.update_id, message)
    for part in (message, note):
        part.set_bot(context.bot)
    text = await _to_route(note, context, heard)
    return (note, text) if text else None


async def on_deny(update: Update, context: Context, value: str) -> None:
    said = await offers.take(context.turn, number(value), Transcribed)
    if said is None:
        raise StaleButton
    await toast(update)
    await show(update, lines(_struck(said.transcript.text), f"好，这句不算。{_AGAIN}"))


async def on_misheard(update: Update, context: Context, value: str) -> None:
    spoken = await offers.take(context.turn, number(value), Spoken)
    if spoken is None:
        raise StaleButton
    taken = await hearing.forget(context.turn, spoken)
    was_graded = await context.coach.gate.retract(context.turn, spoken.message_id)
    await toast(update)
    struck = _struck(spoken.text)
    if was_graded:
        await show(update, lines(struck, f"已撤回，这句不算。{_AGAIN}"))
    elif taken and taken.asked:
        await show(update, lines(struck, f"已撤回，这次回答不算。{_AGAIN}"))
        await ask(update, context, taken.asked)
    elif taken and taken.is_erased:
        await show(update, lines(struck, "已撤回，这次回答不影响以后的复习安排。"))
    else:
        await set_buttons(update, without_pressed(update))
        advice = "这道题已经过去，改不了了。" if taken else _AGAIN
        await send(update, f"抱歉听错了。{advice}{'存错的卡片可以在 /words 里删掉。' if spoken.adds_cards else ''}")


async def _transcribe(update: Update, context: Context) -> Heard | Unheard:
    message, transcriber = message_of(update), context.coach.media.transcriber
    sound = sound_in(message)
    if sound is None:
        return Unheard.BROKEN
    if not transcriber.station.obstacle and _stated_seconds(sound) > LONGEST_NOTE_S:
        return Unheard.TOO_LONG
    waiting = await hearing.note_waiting(context.turn)
    context.delivery.step_aside()
    note = Note(message.id, message.forward_origin is None, partial(download, sound), context.delivery.step_back)
    async with typing(update):
        return await hearing.hear(context.turn, transcriber, note, waiting, announcer(update, context, HEARING))


def _stated_seconds(sound: Sound) -> float:
    """The library is moving from a number to a timedelta, and warns of it when the attribute is read."""
    return float(sound.to_dict()["duration"])


async def _to_route(update: Update, context: Context, heard: Heard) -> str | None:
    buttons = [] if heard.offer_id is None else [button("听错了", MISHEARD, heard.offer_id)]
    context.delivery.preface = Preface(transcript_html(heard.text, "（没太听清）" if heard.is_unsure else ""), buttons)
    context.delivery.unsure = heard.unsure
    if heard.fit is Fit.CHAT and question_about_english(heard.text):
        await answer_passed(update, context, heard.text)
    elif heard.fit is Fit.CHAT:
        await on_practice(update, context, heard.text, message_of(update).id)
    elif heard.fit is Fit.LATE:
        await send(update, "听完这条时那道题已经过去了，所以没有算。")
    return heard.text if heard.fit is Fit.FITS else None


def sound_in(message: Message) -> Sound | None:
    return message.voice or message.audio or message.video_note


def transcript_html(text: str, remark: str = "") -> str:
    html = f"🎤 {italic(text)}{remark}"
    return f"<blockquote expandable>{html}</blockquote>" if len(text) > _FOLDED_FROM else html


def _struck(text: str) -> str:
    return f"🎤 <s>{escape(shorten(text, 200))}</s>\n"
