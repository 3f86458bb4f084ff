"""Sends and edits messages. All text here is HTML that the caller has escaped."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

from telegram import Bot, InlineKeyboardMarkup, LinkPreviewOptions, Update
from telegram.constants import ChatAction, ParseMode
from telegram.error import BadRequest, TelegramError

from handlers.kit.buttons import keyboard
from handlers.kit.context import current_delivery
from handlers.kit.markup import split_message

_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
_TYPING_DELAY_S = 0.4  # a quick answer needs no indicator, and sends are scarce
_TYPING_RENEWAL_S = 4.5
_MESSAGE_IS_GONE = ("message to edit not found", "message can't be edited")


async def send_to(bot: Bot, chat_id: int, text: str, markup: InlineKeyboardMarkup | None = None) -> None:
    parts = list(split_message(text))
    for index, part in enumerate(parts, start=1):
        await bot.send_message(
            chat_id,
            part,
            parse_mode=ParseMode.HTML,
            reply_markup=markup if index == len(parts) else None,
            link_preview_options=_NO_PREVIEW,
        )


async def send(update: Update, text: str, markup: InlineKeyboardMarkup | None = None) -> None:
    delivery = current_delivery.get(None)
    if delivery and (preface := delivery.preface):
        delivery.preface = None
        text, markup = (
            f"{preface.html}\n\n{text}",
            keyboard(*(markup.inline_keyboard if markup else ()), preface.buttons),
        )
    await send_to(update.get_bot(), _chat_id(update), text, markup)


async def show(update: Update, text: str, markup: InlineKeyboardMarkup | None = None) -> None:
    """Show text in place of the message whose button was pressed, or otherwise as a new message."""
    query = update.callback_query
    if query and query.message and query.message.is_accessible and len(list(split_message(text))) == 1:
        with _ignoring(*_MESSAGE_IS_GONE):
            with _ignoring("not modified"):
                await query.edit_message_text(text, ParseMode.HTML, markup, link_preview_options=_NO_PREVIEW)
            return
    await send(update, text, markup)


async def set_buttons(update: Update, markup: InlineKeyboardMarkup | None) -> None:
    """Replace the buttons of the message whose button was pressed."""
    query = update.callback_query
    if query and query.message and query.message.is_accessible:
        with _ignoring("not modified", *_MESSAGE_IS_GONE):
            await query.edit_message_reply_markup(markup)


async def toast(update: Update, text: str | None = None) -> None:
    """Stop a button's spinner. A press can be answered once, and only for a short while."""
    if update.callback_query:
        with _ignoring("query is too old"):
            await update.callback_query.answer(text)


@asynccontextmanager
async def typing(update: Update, action: ChatAction = ChatAction.TYPING) -> AsyncIterator[None]:
    async def keep_showing() -> None:
        await asyncio.sleep(_TYPING_DELAY_S)
        while True:
            with suppress(TelegramError):
                await update.get_bot().send_chat_action(_chat_id(update), action)
            await asyncio.sleep(_TYPING_RENEWAL_S)

    indicator = asyncio.create_task(keep_showing())
    try:
        yield
    finally:
        indicator.cancel()


def _chat_id(update: Update) -> int:
    if update.effective_chat is None:
        raise ValueError("the update has no chat")
    return update.effective_chat.id


@contextmanager
def _ignoring(*complaints: str) -> Iterator[None]:
    try:
        yield
    except BadRequest as error:
        if not any(complaint in error.message.lower() for complaint in complaints):
            raise
