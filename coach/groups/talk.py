"""English in a group: through the gate at the group's strictness, and answered from the group's own history."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from weakref import WeakValueDictionary

from coach.checker.legibility import is_legible
from coach.conversation.repliers import Repliers
from coach.conversation.service import Answer, Answered, NoReply, NothingSaid
from coach.groups.members import COOL_DOWN, is_coached
from coach.lexicon.word_levels import lemmas_in
from coach.practice.gate import Corrected, Gate, Illegible, Occasion, Outcome, Passed, Settled
from coach.practice.routing import LongText
from coach.turn import Turn
from domain.conversation import Exchange, ReplyRequest
from domain.events import Event
from domain.findings import Verdict
from domain.groups import Group
from store import events, group_exchanges, group_members
from store.database import Tx

HISTORY_LASTS = timedelta(hours=6)
_LONGEST_HISTORY, _KEPT_HISTORY = 12, 4
_CHECKS_AT_ONCE = 2
_MESSAGE_ID_BITS = 32


@dataclass(frozen=True)
class UnansweredInGroup:
    """A member's message that the chat has not answered, kept behind a button."""

    group_id: int
    text: str


class Talk:
    def __init__(self, gate: Gate, repliers: Repliers) -> None:
        self._gate = gate
        self._repliers = repliers
        self._checking: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()
        self._replying: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def reply_lock(self, group: Group) -> asyncio.Lock:
        """One reply at a time, which leaves the model's queue to private chats."""
        return self._replying.setdefault(group.id, asyncio.Lock())

    def check_slots(self, chat_id: int) -> asyncio.Semaphore:
        """Held from a message's first read to its verdict, so that a private one never finds a whole class ahead."""
        return self._checking.setdefault(chat_id, asyncio.Semaphore(_CHECKS_AT_ONCE))

    async def check(self, turn: Turn, group: Group, text: str, message_id: int) -> Outcome:
        return await self._gate.check(turn, text, _event_message_id(group, message_id), _occasion(group))

    async def check_edit(self, turn: Turn, group: Group, text: str, message_id: int) -> Outcome | LongText:
        return await self._gate.check_edit(turn, text, _event_message_id(group, message_id), _occasion(group))

    async def check_anonymous(self, group: Group, text: str) -> Outcome:
        """Nothing is stored, so a correction has no event."""
        verdict = await self._gate.judge_anonymous(text, group.strictness)
        if not is_legible(verdict):
            return Illegible()
        return Corrected(0, verdict) if verdict.blocked else Passed(verdict.text)

    async def overhear(
        self, turn: Turn, group: Group, text: str, message_id: int, is_in_time: Callable[[], bool]
    ) -> Corrected | None:
        """A message whose correction could not be shown in time is not checked, and so not kept."""
        if recalled := await turn.recall("overheard", Corrected | None):  # a replay would meet its own cool-down
            return recalled  # type: ignore[no-any-return]
        # The member may have left, or been corrected, while this waited.
        if not (is_in_time() and await is_coached(turn.database, group.chat_id, turn.learner_id, turn.now)):
            return None
        outcome = await self._gate.check(turn, text, _event_message_id(group, message_id), _occasion(group))
        if not isinstance(outcome, Corrected):
            return None

        async def start_cool_down(tx: Tx) -> Corrected | None:
            is_first = await group_members.note_corrected(tx, group.id, turn.learner_id, turn.now, COOL_DOWN)
            return outcome if is_first else None

        return await turn.once("overheard", Corrected | None, start_cool_down)

    async def go_on(self, turn: Turn, group: Group, event_id: int) -> Passed | Settled:
        return await self._gate.go_on(turn, event_id) if await _was_said_in(turn, group, event_id) else Settled()

    async def dispute(self, turn: Turn, group: Group, event_id: int) -> Passed | Settled | None:
        """None for a message that this group never saw."""
        return await self._gate.dispute(turn, event_id) if await _was_said_in(turn, group, event_id) else None

    async def dispute_one(self, turn: Turn, group: Group, event_id: int, start: int) -> Outcome | None:
        """None for a message that this group never saw, or an edit that it does not have."""
        is_known = await turn.recall("dispute one", Outcome) or await _was_said_in(turn, group, event_id)
        return await self._gate.dispute_one(turn, event_id, start) if is_known else None

    async def correction(self, turn: Turn, group: Group, owner: int, event_id: int) -> Verdict | None:
        """A member's mistakes in a message to this group. None once they are withdrawn or erased."""
        event = await _event_in(replace(turn, learner_id=owner), group, event_id)
        return event.verdict if event and event.verdict.is_mistaken else None

    async def answer(
        self, turn: Turn, group: Group, thread_id: int | None, text: str, *, is_anonymous: bool
    ) -> Answered | NoReply:
        if recalled := await turn.recall("reply", Answered | NoReply):
            return recalled  # type: ignore[no-any-return]
        thread, since = thread_id or 0, turn.now - HISTORY_LASTS
        async with turn.read() as tx:
            history = await group_exchanges.since(tx, group.id, thread, since)
        request = ReplyRequest(
            text,
            group.band,
            tuple(history.values()),
            known_words=frozenset(lemmas_in(text)),
            chat=f"group {group.id}/{thread}",
        )
        reply = await self._repliers.reply(paying(turn, group, is_anonymous=is_anonymous), request)

        async def write(tx: Tx) -> Answered | NoReply:
            if reply and not is_anonymous:
                await group_exchanges.add(tx, group.id, thread, turn.learner_id, Exchange(text, reply), turn.now)
                await _trim(tx, group, thread, since)
            return Answered(reply) if reply else NoReply()

        return await turn.once("reply", Answered | NoReply, write)

    async def say_again_simply(
        self, turn: Turn, group: Group, thread_id: int | None, ours: str | None, *, is_anonymous: bool
    ) -> Answer:
        """The reply `ours`, or else the last, one band lower. The group's own band is for its admins to change."""
        if recalled := await turn.recall("reply", Answer):
            return recalled  # type: ignore[no-any-return]
        async with turn.read() as tx:
            history = (await group_exchanges.since(tx, group.id, thread_id or 0, turn.now - HISTORY_LASTS)).values()
        meant = [exchange for exchange in history if ours in (None, exchange.reply)]
        if not meant:
            return NothingSaid()
        request = ReplyRequest("", group.band.shifted(-1), (meant[-1],), simplify=True, chat=f"group {group.id}")
        reply = await self._repliers.reply(paying(turn, group, is_anonymous=is_anonymous), request)

        async def note(_tx: Tx) -> Answer:
            return Answered(reply) if reply else NoReply()

        return await turn.once("reply", Answer, note)


def paying(turn: Turn, group: Group, *, is_anonymous: bool) -> Turn:
    """All anonymous senders share one user id, so their calls to the endpoint count against the group."""
    return replace(turn, learner_id=group.chat_id) if is_anonymous else turn


def _occasion(group: Group) -> Occasion:
    return Occasion(group_strictness=group.strictness)


def _event_message_id(group: Group, message_id: int) -> int:
    """Negative, so that it is never the id of a private message."""
    return -(group.id << _MESSAGE_ID_BITS | message_id)


async def _was_said_in(turn: Turn, group: Group, event_id: int) -> bool:
    return await _event_in(turn, group, event_id) is not None


async def _event_in(turn: Turn, group: Group, event_id: int) -> Event | None:
    """A button's data comes from the client, and could name a private message."""
    async with turn.read() as tx:
        event = await events.find(tx, turn.learner_id, event_id)
    return event if event and -event.message_id >> _MESSAGE_ID_BITS == group.id else None


async def _trim(tx: Tx, group: Group, thread: int, since: datetime) -> None:
    remembered = list(await group_exchanges.since(tx, group.id, thread, since))
    if len(remembered) >= _LONGEST_HISTORY:
        await group_exchanges.remove_before(tx, group.id, thread, remembered[-_KEPT_HISTORY])
