"""Reads a reply or a card aloud, and handles the settings under /voice."""

from datetime import timedelta

from telegram import InlineKeyboardMarkup, Update
from telegram.constants import ChatAction, ParseMode
from telegram.error import BadRequest

from coach.media.reading_aloud import (
    Sayable,
    card_words,
    choose_voice_replies,
    keep_sayable,
    record,
    sayable,
    voice_replies,
)
from coach.media.station import Obstructed
from coach.turn import offers
from domain.cards import Item
from domain.voice import VoiceReplies
from handlers.kit.buttons import Row, StaleButton, button, choice, keyboard, number
from handlers.kit.context import Context, is_spoken, message_of
from handlers.kit.markup import bold, lines
from handlers.kit.sending import send, show, toast, typing
from handlers.media.notices import HEARING, SPEAKING, announcer, obstacle_text

LISTEN, LISTEN_SLOWLY, VOICE_SETTINGS = "listen", "listen_slowly", "voice_settings"
VOICE_REPLY_NAMES = {
    VoiceReplies.OFF: "关闭",
    VoiceReplies.WHEN_SPOKEN: "我发语音时",
    VoiceReplies.ALWAYS: "总是",
}
_TYPED_CHOICES = {"off": VoiceReplies.OFF, "auto": VoiceReplies.WHEN_SPOKEN, "on": VoiceReplies.ALWAYS} | {
    name: chosen for chosen, label in VOICE_REPLY_NAMES.items() for name in (chosen, label)
}
_BY_EAR = {"dictation on": True, "dictation off": False}
_LABEL, _REPLY_LABEL = "🔊 听", "🔊"  # one under every reply should be easy to overlook
_VOICE_REFUSALS = ("voice_messages_forbidden", "restricted receiving of voice")
_FORBIDDEN = "语音发不出去：你的 Telegram 隐私设置不接收语音消息。请在「设置 → 隐私 → 语音消息」里允许这个机器人。"


async def listen_button(context: Context, text: str, label: str = _LABEL) -> Row:
    """Make a button that reads the text aloud. Empty where there is no voice, or no English to say."""
    words = "" if context.coach.media.mouth.obstacle else sayable(text)
    return [button(label, LISTEN, await keep_sayable(context.turn, words))] if words else []


async def card_listen_button(context: Context, item: Item) -> Row:
    return await listen_button(context, card_words(item))


async def reply_listen_button(context: Context, text: str) -> Row:
    """Make a reply's listen button. With no preface, it reads the message's own text, which saves a database write."""
    if context.delivery.preface:
        return await listen_button(context, text, _REPLY_LABEL)
    return [] if context.coach.media.mouth.obstacle or not sayable(text) else [button(_REPLY_LABEL, LISTEN)]


async def wants_voice_reply(update: Update, context: Context) -> bool:
    if context.coach.media.mouth.obstacle:
        return False
    chosen = await voice_replies(context.turn)
    return chosen is VoiceReplies.ALWAYS or (chosen is VoiceReplies.WHEN_SPOKEN and is_spoken(update))


async def on_listen(update: Update, context: Context, value: str) -> None:
    await say_aloud(update, context, await _text_behind(update, context, value))


async def on_listen_slowly(update: Update, context: Context, value: str) -> None:
    await say_aloud(update, context, await _text_behind(update, context, value), slowly=True)


async def say_aloud(
    update: Update,
    context: Context,
    text: str,
    *,
    slowly: bool = False,
    caption: str | None = None,
    markup: InlineKeyboardMarkup | None = None,
) -> None:
    """Send the text as speech. If no sound can be made, send the reason instead, with `caption` and `markup`."""
    if not (words := sayable(text)):
        return
    context.delivery.step_aside()
    try:
        async with typing(update, ChatAction.RECORD_VOICE):
            mouth, announce = context.coach.media.mouth, announcer(update, context, SPEAKING)
            recording = await record(context.turn, mouth, words, announce, slowly=slowly)
    except Obstructed as obstructed:
        await send(update, lines(obstacle_text(SPEAKING, obstructed.obstacle), caption), markup)
        return
    shown = markup
    if not (markup or slowly):
        shown = keyboard([button("🐢 慢一点", LISTEN_SLOWLY, await keep_sayable(context.turn, words))])
    duration = timedelta(seconds=max(round(recording.seconds), 1))
    try:
        await message_of(update).chat.send_voice(
            recording.ogg, duration, caption, reply_markup=shown, parse_mode=ParseMode.HTML, filename="voice.ogg"
        )
    except BadRequest as error:
        if not any(words in error.message.lower() for words in _VOICE_REFUSALS):
            raise
        await send(update, lines(_FORBIDDEN, caption), markup)


async def on_voice_settings(update: Update, context: Context, argument: str) -> None:
    """/voice, and the buttons under it."""
    if chosen := _TYPED_CHOICES.get(argument.lower()):
        await choose_voice_replies(context.turn, chosen)
    if (by_ear := _BY_EAR.get(argument.lower())) is not None:
        await context.turn.change_learner(reviews_by_ear=by_ear)
    is_by_ear = (await context.turn.learner()).reviews_by_ear
    current, media = await voice_replies(context.turn), context.coach.media
    cannot_hear, cannot_speak = media.transcriber.station.obstacle, media.mouth.obstacle
    text = lines(
        "没有这个选项，请点下面的按钮。\n" if argument and not chosen and by_ear is None else None,
        bold("语音"),
        obstacle_text(HEARING, cannot_hear)
        if cannot_hear
        else "直接发英语语音（5 分钟以内），我会写出听到的话，像打字一样批改和回复。复习时也可以用语音作答。",
        obstacle_text(SPEAKING, cannot_speak) if cannot_speak else f"回复和卡片下面点 {_REPLY_LABEL} 就能听。",
        None if cannot_speak else f"\n自动把回复读出来：{bold(VOICE_REPLY_NAMES[current])}",
        None if cannot_speak and not is_by_ear else f"复习里加听写题：{bold('开' if is_by_ear else '关')}",
    )
    choices = [choice(name, VOICE_SETTINGS, one, chosen=one is current) for one, name in VOICE_REPLY_NAMES.items()]
    if is_by_ear:
        switch = [button("复习里不要听写题", VOICE_SETTINGS, "dictation off")]
    else:
        switch = [] if cannot_speak else [button("复习里加听写题", VOICE_SETTINGS, "dictation on")]
    await show(update, text, keyboard([] if cannot_speak else choices, switch, [button("全部设置", "settings")]))


async def _text_behind(update: Update, context: Context, value: str) -> str:
    if value:
        offer = await offers.look(context.turn, number(value), Sayable)
        text = offer.text if offer else None
    else:
        text = update.effective_message.text if update.effective_message else None
    if not text:
        raise StaleButton
    await toast(update)
    return text
