"""Hands each update to the feature that answers to it."""

import logging
from typing import Any

from telegram import Update
from telegram.ext import Application, CallbackQueryHandler, MessageHandler, filters

from coach.practice import routing, triggers
from coach.practice.triggers import Command
from handlers.cards import look_up, preview
from handlers.conversation import chat
from handlers.data.importing import on_file
from handlers.exercises import messages as exercises
from handlers.groups.links import linked_command
from handlers.help import chinese, help
from handlers.kit.buttons import StaleButton
from handlers.kit.context import Context, current_delivery, message_of
from handlers.kit.routes import all_routes
from handlers.kit.sending import toast
from handlers.media.pictures import on_picture
from handlers.media.voice_notes import CONFIRM, confirmed, hear
from handlers.practice import practice, unsupported
from handlers.review import answers
from handlers.speaking.report import takes_report

log = logging.getLogger(__name__)


def register(application: Application[Any, Context, Any, Any, Any, Any]) -> None:
    private, fresh = filters.ChatType.PRIVATE, filters.UpdateType.MESSAGE
    application.add_handlers(
        [
            *all_routes().updates,
            # Commands are text too: coach.practice.routing decides what any text is.
            MessageHandler(private & fresh & filters.TEXT, _on_text),
            MessageHandler(private & filters.UpdateType.EDITED_MESSAGE & filters.TEXT, _on_edit),
            MessageHandler(private & fresh & (filters.VOICE | filters.AUDIO | filters.VIDEO_NOTE), _on_voice),
            MessageHandler(private & fresh & (filters.PHOTO | filters.Document.IMAGE), on_picture),
            MessageHandler(private & fresh & filters.Document.ALL & ~filters.ANIMATION, _on_file),
            MessageHandler(private & fresh & ~filters.StatusUpdate.ALL, unsupported.on_not_text),
            CallbackQueryHandler(_on_transcript_confirmed, f"^{CONFIRM}:"),
            CallbackQueryHandler(_on_button),
        ]
    )
    application.add_error_handler(_on_error)


async def _on_text(update: Update, context: Context) -> None:
    text = message_of(update).text or ""
    if text.startswith("/") or not await takes_report(update, context, text):
        await _route(update, context, text)


async def _on_voice(update: Update, context: Context) -> None:
    if not await exercises.takes_voice(update, context) and (transcript := await hear(update, context)):
        await _route(update, context, transcript)


async def _on_transcript_confirmed(update: Update, context: Context) -> None:
    if found := await confirmed(update, context):
        note, transcript = found
        await _route(note, context, transcript)


async def _on_file(update: Update, context: Context) -> None:
    await context.coach.reception.stop_awaiting(context.turn)
    await on_file(update, context)


async def _route(update: Update, context: Context, said: str) -> None:
    message = message_of(update)
    forwarded = message.forward_origin is not None
    reception, sent_at = context.coach.reception, message.edit_date or message.date
    routes = all_routes()
    match await reception.route(context.turn, said, sent_at, forwarded=forwarded, spoken=not message.text):
        case Command(triggers.LOOK_UP, word):
            if not await look_up.show_word(update, context, word):  # a name, or a slip for the gate to mend
                await practice.on_practice(update, context, word, message.id)
        case Command(triggers.LESSON, question) if question == said.strip() and chinese.is_about_commands(question):
            await chinese.on_chinese(update, context, question)
        case Command("start", link) if handler := routes.commands.get(linked_command(link)[0]):
            await handler(update, context, linked_command(link)[1])
        case Command(name, argument) if handler := routes.commands.get(name) or routes.unlisted.get(name):
            await handler(update, context, argument)
        case Command(name):
            await reception.invite_edit(context.turn, message.id)
            await help.on_unknown_command(update, name)
        case routing.RoundAnswer() | routing.RoundRequest() as found if await exercises.takes_text(
            update, context, found, sent_at
        ):
            pass
        case routing.RoundAnswer(text):
            await answers.on_answer(update, context, text)
        case routing.RoundRequest() as request:
            await answers.on_request(update, context, request)
        case routing.Forwarded(text):
            await preview.on_others_text(update, context, text)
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
    routes = all_routes()
    action, _, value = (query.data or "").partition(":")
    try:
        if (handler := routes.buttons_with_toast.get(action)) is None:
            if (handler := routes.buttons.get(action) or routes.commands.get(action)) is None:
                raise StaleButton
            await toast(update)
        await handler(update, context, value)
    except StaleButton:
        await toast(update, "这个按钮已经用过或过期了")


async def _on_error(_update: object, context: Context) -> None:
    """Hand the inbox an exception that the library has swallowed, or log one that no attempt is waiting for."""
    if delivery := current_delivery.get(None):
        delivery.error = context.error
    else:
        log.error("意外的错误", exc_info=context.error)
