"""Keeps the bot from flooding a group: one slow answer at a time, and each notice or answer once in a while."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta

from coach.groups.outbox import Rank
from handlers.groups.sending import FRESH_FOR
from handlers.groups.visit import Refused, Visit

BUSY = "同时找我的同学太多，有些消息我回不过来。过一会儿再发，或者私聊我。"
_NOTICE_RESTS, _ANSWER_RESTS = timedelta(minutes=5), timedelta(minutes=1)


async def notice(visit: Visit, text: str) -> None:
    if visit.chat.is_first_in(_NOTICE_RESTS, text):
        await visit.reply(text)


async def accept_tap(visit: Visit, *subject: object) -> None:
    """Acknowledge a button that anyone may press, or refuse it if the group has just had that answer."""
    is_retry = not visit.chat.is_first_in(_ANSWER_RESTS, visit.turn.key)
    if not visit.chat.is_first_in(_ANSWER_RESTS, repr(subject)) and not is_retry:
        raise Refused("刚有同学问过了，回答就在下面。")
    await visit.toast()


@asynccontextmanager
async def model_slot(visit: Visit) -> AsyncIterator[bool]:
    """Wait for the group's turn at the model. Gives False, and says so, if the answer could not be sent in time."""
    visit.step_aside()
    async with visit.coach.groups.talk.reply_lock(visit.group):
        if not (has_room := visit.chat.can_send(Rank.CHAT, stale_at(visit))):
            await notice(visit, BUSY)
        yield has_room


def stale_at(visit: Visit) -> datetime:
    """From when we took it up, so that what was said to us while the bot was down still gets its answer."""
    return visit.turn.now + FRESH_FOR
