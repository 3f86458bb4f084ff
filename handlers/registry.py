"""Every handler, in the order in which it is tried."""

from collections.abc import Mapping
from typing import Any

from telegram import Update
from telegram.ext import Application, CallbackQueryHandler, MessageHandler, filters

from coach import routing
from coach.triggers import Command
from handlers import chat, chinese, help, level, practice, score, start, stop, strictness, topic, unsupported
from handlers.buttons import StaleButton
from handlers.context import Context, Handler, message_of
from handlers.sending import send, toast

COMMANDS: Mapping[str, Handler] = {
    "start": start.on_start,
    "help": help.on_help,
    "privacy": help.on_privacy,
    "level": level.on_level,
    "strictness": strictness.on_strictness,
    "score": score.on_score,
    "topic": topic.on_topic,
    "stop": stop.on_stop,
}
# A button may also run a command. Its spinner, and that of these, is stopped before the handler runs.
_BUTTONS: Mapping[str, Handler] = {
    start.CHOOSE: start.on_first_choice,
    topic.MORE_TOPICS: topic.on_more_topics,
}
# These stop the spinner themselves, because they have something to say in the toast.
_BUTTONS_WITH_TOAST: Mapping[str, Handler] = {
    practice.GO_ON: practice.on_go_on,
    practice.DISPUTE: practice.on_dispute,
    practice.MINE: practice.on_mine,
    practice.NOT_MINE: practice.on_not_mine,
    score.SCORE_LAST: score.on_score_last,
}


def register(application: Application[Any, Context, Any, Any, Any, Any]) -> None:
    private, new = filters.ChatType.PRIVATE, filters.UpdateType.MESSAGE
    application.add_handlers(
        [
            # Commands are text too: coach.routing decides what any text is.
            MessageHandler(private & new & filters.TEXT, _on_text),
            MessageHandler(private & filters.UpdateType.EDITED_MESSAGE & filters.TEXT, practice.on_edit),
            MessageHandler(private & new & ~filters.StatusUpdate.ALL, unsupported.on_not_text),
            MessageHandler(filters.ChatType.GROUPS & new & filters.COMMAND, unsupported.on_group_command),
            CallbackQueryHandler(_on_button),
        ]
    )
    application.add_error_handler(_on_error)


async def _on_text(update: Update, context: Context) -> None:
    message = message_of(update)
    forwarded = message.forward_origin is not None
    match await context.coach.reception.route(context.turn, message.text or "", forwarded=forwarded):
        case Command(name, argument) if name in COMMANDS:
            await COMMANDS[name](update, context, argument)
        case Command(name):
            await help.on_unknown_command(update, name)
        case routing.Forwarded():
            await send(update, "转发的消息是别人写的，我不批改，也不计入你的记录。")
        case routing.Chinese(text):
            await chinese.on_chinese(update, context, text)
        case routing.Figure(text):
            await chat.answer_message(update, context, text)
        case routing.NoWords():
            await unsupported.on_no_words(update)
        case routing.LongText(text):
            await practice.on_long_text(update, context, text)
        case routing.Practice(text):
            await practice.on_practice(update, context, text, message.id)


async def _on_button(update: Update, context: Context) -> None:
    action, _, value = ((update.callback_query and update.callback_query.data) or "").partition(":")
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
