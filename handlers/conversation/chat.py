"""Sending the coach's reply."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from telegram import Update
from telegram.error import TelegramError

from coach.conversation.repliers import LONGEST_WAIT_S
from coach.conversation.service import Answer, Answered, NoReply
from coach.turn import offers
from handlers.conversation.debrief import send_debrief
from handlers.kit.buttons import StaleButton, button, keyboard, number
from handlers.kit.context import Context
from handlers.kit.markup import escape
from handlers.kit.sending import send, set_buttons, typing
from handlers.media.listen import reply_listen_button, say_aloud, wants_voice_reply
from handlers.translation.reply_buttons import help_buttons

RETRY = "retry_reply"
_DRAFT_LIMIT_S = 2.0  # the model's slot is held meanwhile
_DRAFT_IDS = (1 << 31) - 1
_NO_REPLY = (
    f"你的消息我看过了，只是写不出回复（模型连不上，或排队超过了 {LONGEST_WAIT_S / 60:.0f} 分钟）。纠错不受影响。"
)
_DOWNLOADING = "聊天模型还在下载，下好了我就回你，不用重发。纠错、查词和复习现在就能用。"


@dataclass(frozen=True)
class Unanswered:
    """A message that passed the gate and got no reply."""

    text: str


async def speak(
    update: Update, context: Context, make_reply: Callable[[], Awaitable[Answer]], unanswered: Unanswered | None = None
) -> Answer:
    """Make and send the coach's reply. That takes seconds, so the next update does not wait; the next reply does."""
    context.delivery.step_aside()
    async with context.coach.conversation.reply_lock(context.turn.learner_id):
        if lapsed := await context.coach.conversation.end_lapsed_topic(context.turn):
            await send_debrief(update, context, lapsed)
        async with typing(update):
            answer = await make_reply()
        match answer:
            case Answered():
                row = [*await help_buttons(context, answer.text), *await reply_listen_button(context, answer.text)]
                await send(update, escape(answer.text), keyboard(row))
                if answer.debrief:
                    await send_debrief(update, context, answer.debrief)
            case NoReply():
                retry = [button("再试一次", RETRY, await offers.keep(context.turn, unanswered))] if unanswered else []
                await send(update, _NO_REPLY, keyboard(retry))
    if isinstance(answer, Answered) and await wants_voice_reply(update, context):
        await say_aloud(update, context, answer.text)
    return answer


async def answer_message(update: Update, context: Context, text: str) -> None:
    conversation = context.coach.conversation
    if conversation.must_hear_of_download(context.turn.learner_id):
        await send(update, _DOWNLOADING)
    await speak(
        update, context, partial(conversation.answer, context.turn, text, partial(show_draft, update)), Unanswered(text)
    )


async def on_retry(update: Update, context: Context, value: str) -> None:
    unanswered = await offers.take(context.turn, number(value), Unanswered)
    if unanswered is None:
        raise StaleButton
    await set_buttons(update, None)
    await answer_message(update, context, unanswered.text)


async def show_draft(update: Update, text: str) -> None:
    """Show the reply so far as a draft. Failures are ignored, since the whole reply follows."""
    if update.effective_chat:
        with suppress(TelegramError, TimeoutError):
            async with asyncio.timeout(_DRAFT_LIMIT_S):
                await update.get_bot().send_message_draft(
                    update.effective_chat.id, update.update_id % _DRAFT_IDS + 1, text
                )
