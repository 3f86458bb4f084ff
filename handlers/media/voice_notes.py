"""A voice note, and the button 听错了 under its answer."""

from functools import partial

from telegram import Audio, Update, VideoNote, Voice

from coach.media import hearing
from coach.media.hearing import Fit, Heard, Note, Spoken
from coach.media.station import Obstructed
from coach.media.transcribing import LONGEST_NOTE_S, Unheard
from coach.turn import offers
from handlers.cards.look_up import without_pressed
from handlers.kit.buttons import StaleButton, button, number
from handlers.kit.context import Context, Preface, message_of
from handlers.kit.files import download
from handlers.kit.markup import escape, italic, lines, shorten
from handlers.kit.sending import send, set_buttons, show, toast, typing
from handlers.media.notices import HEARING, announcer, obstacle_text
from handlers.practice.practice import on_practice
from handlers.review.round_text import question_buttons, question_text

MISHEARD = "misheard"
_AGAIN = "再说一次，或者打字发给我。"
_FOLDED_FROM = 400  # characters
_UNHEARD = {
    Unheard.TOO_LONG: "这条语音太长了，我最多听 5 分钟（20 MB）。请分成几条短的再发。",
    Unheard.BROKEN: "这段声音打不开，文件可能坏了。请按住麦克风重新录一条。",
    Unheard.NO_SPEECH: "没有听到说话声。找个安静的地方，离麦克风近一点再说一次？",
    Unheard.NOT_ENGLISH: "这条听起来不是英语。语音我只听英语，中文请打字。",
}


async def hear(update: Update, context: Context) -> str | None:
    """The transcript, which is then routed like typed text. None if the note has been dealt with."""
    try:
        heard = await _transcribe(update, context)
    except Obstructed as obstructed:
        await send(update, obstacle_text(HEARING, obstructed.obstacle))
        return None
    if isinstance(heard, Unheard):
        await send(update, _UNHEARD[heard])
        return None
    context.delivery.preface = _preface(heard)
    if heard.fit is Fit.CHAT:
        await on_practice(update, context, heard.text, message_of(update).id)
    elif heard.fit is Fit.LATE:
        await send(update, "听完这条时那道题已经过去了，所以没有算。")
    return heard.text if heard.fit is Fit.FITS else None


async def on_misheard(update: Update, context: Context, value: str) -> None:
    spoken = await offers.take(context.turn, number(value), Spoken)
    if spoken is None:
        raise StaleButton
    taken = await hearing.forget(context.turn, spoken)
    was_graded = await context.coach.gate.retract(context.turn, spoken.message_id)
    await toast(update)
    struck = f"🎤 <s>{escape(shorten(spoken.text, 200))}</s>\n"
    if was_graded:
        await show(update, lines(struck, f"已撤回，这句不算。{_AGAIN}"))
    elif taken and taken.asked:
        await show(update, lines(struck, f"已撤回，这次回答不算。{_AGAIN}"))
        await send(update, question_text(taken.asked), question_buttons(taken.asked))
    elif taken and taken.is_erased:
        await show(update, lines(struck, "已撤回，这次回答不影响以后的复习安排。"))
    else:
        await set_buttons(update, without_pressed(update))
        advice = "这道题已经过去，改不了了。" if taken else _AGAIN
        await send(update, f"抱歉听错了。{advice}{'存错的卡片可以在 /words 里删掉。' if spoken.adds_cards else ''}")


async def _transcribe(update: Update, context: Context) -> Heard | Unheard:
    message, transcriber = message_of(update), context.coach.media.transcriber
    sound = message.voice or message.audio or message.video_note
    if sound is None:
        return Unheard.BROKEN
    if not transcriber.station.obstacle and _stated_seconds(sound) > LONGEST_NOTE_S:
        return Unheard.TOO_LONG
    waiting = await hearing.note_waiting(context.turn)
    context.delivery.step_aside()
    note = Note(message.id, message.forward_origin is None, partial(download, sound), context.delivery.step_back)
    async with typing(update):
        return await hearing.hear(context.turn, transcriber, note, waiting, announcer(update, context, HEARING))


def _stated_seconds(sound: Audio | VideoNote | Voice) -> float:
    """The library is moving from a number to a timedelta, and warns of it when the attribute is read."""
    return float(sound.to_dict()["duration"])


def _preface(heard: Heard) -> Preface:
    html = f"🎤 {italic(heard.text)}" + ("（没太听清）" if heard.is_unsure else "")
    buttons = [] if heard.offer_id is None else [button("听错了", MISHEARD, heard.offer_id)]
    return Preface(f"<blockquote expandable>{html}</blockquote>" if len(heard.text) > _FOLDED_FROM else html, buttons)
