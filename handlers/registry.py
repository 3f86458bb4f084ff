"""Every handler, in the order in which it is tried."""

from collections import ChainMap
from collections.abc import Mapping
from typing import Any

from telegram import Update
from telegram.ext import Application, CallbackQueryHandler, ChatMemberHandler, MessageHandler, filters

from coach.practice import routing, triggers
from coach.practice.triggers import Command
from handlers import data, groups, media, speaking
from handlers.admin import admin
from handlers.cards import add, look_up, new, words
from handlers.conversation import chat, level, topic
from handlers.groups.links import linked_command
from handlers.help import chinese, help
from handlers.kit.buttons import StaleButton
from handlers.kit.context import Context, Handler, message_of
from handlers.kit.sending import toast
from handlers.practice import practice, score, strictness, unsupported
from handlers.progress import mistakes, stats, summary
from handlers.reminders import remind
from handlers.review import answers, daily, review, round_text, stop
from handlers.settings import settings, start

_FEATURES = (speaking.ROUTES, media.ROUTES, data.ROUTES, groups.ROUTES, admin.ROUTES)
COMMANDS: Mapping[str, Handler] = {
    **ChainMap(*(dict(feature.commands) for feature in _FEATURES)),
    "start": start.on_start,
    "help": help.on_help,
    "privacy": help.on_privacy,
    "level": level.on_level,
    "strictness": strictness.on_strictness,
    "score": score.on_score,
    "topic": topic.on_topic,
    "stop": stop.on_stop,
    "add": add.on_add,
    "new": new.on_new,
    "words": words.on_words,
    "review": review.on_review,
    "quiz": review.on_quiz,
    "daily": daily.on_daily,
    "mistakes": mistakes.on_mistakes,
    "summary": summary.on_summary,
    "stats": stats.on_stats,
    "remind": remind.on_remind,
    "timezone": remind.on_timezone,
    "settings": settings.on_settings,
}
# Reached by a phrase, or by the answer to a question of the bot's.
_UNLISTED: Mapping[str, Handler] = {
    **ChainMap(*(dict(feature.unlisted) for feature in _FEATURES)),
    triggers.EXPLAIN: look_up.on_explain,
    triggers.SAY: look_up.on_say,
    triggers.CANCEL: stop.on_cancel,
    triggers.PICK: add.on_pick,
    words.SEARCH_FOR: words.on_search_for,
    words.SET_FIELD: words.on_set_field,
}
# A button may also run a command. Its spinner, and that of these, is stopped before the handler runs.
_BUTTONS: Mapping[str, Handler] = {
    **ChainMap(*(dict(feature.buttons) for feature in _FEATURES)),
    topic.MORE_TOPICS: topic.on_more_topics,
    triggers.SAY: look_up.on_say,
    words.SEARCH: words.on_search,
    mistakes.PAGE: mistakes.on_page,
    mistakes.DRILL: review.on_drill,
}
# These stop the spinner themselves, because they may have something to say in the toast.
_BUTTONS_WITH_TOAST: Mapping[str, Handler] = {
    **ChainMap(*(dict(feature.buttons_with_toast) for feature in _FEATURES)),
    start.CHOOSE: start.on_first_choice,
    practice.GO_ON: practice.on_go_on,
    practice.DISPUTE: practice.on_dispute,
    practice.MINE: practice.on_mine,
    practice.NOT_MINE: practice.on_not_mine,
    score.SCORE_LAST: score.on_score_last,
    look_up.SAVE: add.on_save,
    add.SENSE: add.on_sense,
    add.READING: add.on_reading,
    words.PAGE: words.on_page,
    words.FILTERS: words.on_filters,
    words.NARROW: words.on_narrow,
    words.CARD: words.on_card,
    words.EDIT: words.on_edit,
    words.SUSPEND: words.on_suspend,
    words.DELETE: words.on_delete,
    mistakes.OPEN: mistakes.on_open,
    review.AGAIN: review.on_again,
    round_text.CHOOSE: answers.on_choose,
    round_text.HINT: answers.on_hint,
    round_text.GIVE_UP: answers.on_give_up,
    round_text.REVEAL: answers.on_reveal,
    round_text.RATE: answers.on_rate,
    round_text.RERATE: answers.on_rerate,
    round_text.END: answers.on_end,
    daily.FORGOT: daily.on_forgot,
    daily.DONE: daily.on_done,
    settings.PREFER: settings.on_prefer,
}


def register(application: Application[Any, Context, Any, Any, Any, Any]) -> None:
    private, fresh = filters.ChatType.PRIVATE, filters.UpdateType.MESSAGE
    application.add_handlers(
        [
            *groups.HANDLERS,
            # Commands are text too: coach.routing decides what any text is.
            MessageHandler(private & fresh & filters.TEXT, _on_text),
            MessageHandler(private & filters.UpdateType.EDITED_MESSAGE & filters.TEXT, _on_edit),
            MessageHandler(private & fresh & (filters.VOICE | filters.AUDIO | filters.VIDEO_NOTE), _on_voice),
            MessageHandler(private & fresh & (filters.PHOTO | filters.Document.IMAGE), media.on_picture),
            MessageHandler(private & fresh & filters.Document.ALL & ~filters.ANIMATION, _on_file),
            MessageHandler(private & fresh & ~filters.StatusUpdate.ALL, unsupported.on_not_text),
            CallbackQueryHandler(_on_button),
            ChatMemberHandler(remind.on_membership),
        ]
    )
    application.add_error_handler(_on_error)


async def _on_text(update: Update, context: Context) -> None:
    text = message_of(update).text or ""
    if text.startswith("/") or not await speaking.takes_report(update, context, text):
        await _route(update, context, text)


async def _on_voice(update: Update, context: Context) -> None:
    if transcript := await media.hear(update, context):
        await _route(update, context, transcript)


async def _on_file(update: Update, context: Context) -> None:
    await context.coach.reception.stop_awaiting(context.turn)
    await data.on_file(update, context)


async def _route(update: Update, context: Context, said: str) -> None:
    message = message_of(update)
    forwarded = message.forward_origin is not None
    reception, sent_at = context.coach.reception, message.edit_date or message.date
    match await reception.route(context.turn, said, sent_at, forwarded=forwarded, spoken=not message.text):
        case Command(triggers.LOOK_UP, word):
            if not await look_up.show_word(update, context, word):  # a name, or a slip for the gate to mend
                await practice.on_practice(update, context, word, message.id)
        case Command("start", link) if handler := COMMANDS.get(linked_command(link)[0]):
            await handler(update, context, linked_command(link)[1])
        case Command(name, argument) if handler := COMMANDS.get(name) or _UNLISTED.get(name):
            await handler(update, context, argument)
        case Command(name):
            await reception.invite_edit(context.turn, message.id)
            await help.on_unknown_command(update, name)
        case routing.RoundAnswer(text):
            await answers.on_answer(update, context, text)
        case routing.RoundRequest() as request:
            await answers.on_request(update, context, request)
        case routing.Forwarded(text):
            await look_up.on_others_text(update, context, text)
        case routing.Chinese(text):
            await reception.invite_edit(context.turn, message.id)
            await chinese.on_chinese(update, context, text)
        case routing.Figure(text):
            await chat.answer_message(update, context, text)
        case routing.NoWords():
            await reception.invite_edit(context.turn, message.id)
            await unsupported.on_no_words(update)
        case routing.TypingWanted():
            await unsupported.on_typing_wanted(update)
        case routing.LongText(text):
            await practice.on_long_text(update, context, text)
        case routing.Practice(text):
            await practice.on_practice(update, context, text, message.id)


async def _on_edit(update: Update, context: Context) -> None:
    is_new = await context.coach.reception.takes_edit_as_new(context.turn, message_of(update).id)
    await (_on_text if is_new else practice.on_edit)(update, context)


async def _on_button(update: Update, context: Context) -> None:
    query = update.callback_query
    if query is None or query.message is None:
        return
    if await context.coach.reception.is_double_tap(context.turn, f"{query.message.message_id} {query.data}"):
        await toast(update)
        return
    action, _, value = (query.data or "").partition(":")
    try:
        if handler := _BUTTONS.get(action) or COMMANDS.get(action):
            await toast(update)
        elif (handler := _BUTTONS_WITH_TOAST.get(action)) is None:
            raise StaleButton
        await handler(update, context, value)
    except StaleButton:
        await toast(update, "这个按钮已经用过或过期了")


async def _on_error(_update: object, context: Context) -> None:
    """The library swallows a handler's exception, so the inbox learns of it here."""
    context.delivery.error = context.error
