"""Sending the coach's reply."""

from collections.abc import Awaitable, Callable

from telegram import Update

from coach.conversation.service import Answer, Answered, NoReply
from handlers.kit.buttons import keyboard
from handlers.kit.context import Context
from handlers.kit.markup import escape
from handlers.kit.sending import send, typing
from handlers.media.listen import reply_listen_button, say_aloud, wants_voice_reply

_NO_REPLY = "你的消息我看过了，只是现在写不出回复（模型忙或连不上）。过一会儿再聊吧，纠错不受影响。"


async def speak(update: Update, context: Context, make_reply: Callable[[], Awaitable[Answer]]) -> Answer:
    """A reply takes seconds, so the learner's next update does not wait for it. Their next reply does."""
    context.delivery.step_aside()
    async with context.coach.conversation.floor(context.turn.learner_id):
        async with typing(update):
            answer = await make_reply()
        match answer:
            case Answered():
                await send(update, escape(answer.text), keyboard(await reply_listen_button(context, answer.text)))
            case NoReply():
                await send(update, _NO_REPLY)
    if isinstance(answer, Answered) and await wants_voice_reply(update, context):
        await say_aloud(update, context, answer.text)
    return answer


async def answer_message(update: Update, context: Context, text: str) -> None:
    await speak(update, context, lambda: context.coach.conversation.answer(context.turn, text))
