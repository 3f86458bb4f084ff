"""The chat: replies, their memory, and the topic."""

import asyncio
from dataclasses import dataclass, replace
from datetime import timedelta
from weakref import WeakValueDictionary

from coach.conversation import facts, role_play
from coach.conversation.history import begin_afresh, history_of
from coach.conversation.inviting import invitations_for, may_invite
from coach.conversation.last_message import note_simpler
from coach.conversation.local_reply import Show
from coach.conversation.repliers import Repliers, show_nothing
from coach.conversation.role_play import Debrief
from coach.conversation.topics import TOPICS, Topic
from coach.lexicon.word_levels import lemmas_in
from coach.turn import Turn
from domain.conversation import Exchange, ReplyRequest
from store import events, exchanges, learners
from store.database import Tx

_KNOWN_WORDS_FROM_MESSAGES = 300
_MESSAGES_DEBRIEFED = 100
_TOPIC_LASTS = timedelta(hours=6)


@dataclass(frozen=True)
class Answered:
    text: str
    debrief: Debrief | None = None  # of the role-play that this reply ends


@dataclass(frozen=True)
class NoReply:
    """No model could answer in time."""


@dataclass(frozen=True)
class NothingSaid:
    """There is no earlier reply to say again."""


Answer = Answered | NoReply | NothingSaid


class Conversation:
    def __init__(self, repliers: Repliers) -> None:
        self._repliers = repliers
        self._reply_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._told_of_download: set[int] = set()

    async def warm_up(self) -> None:
        await self._repliers.warm_up()

    def reply_lock(self, learner_id: int) -> asyncio.Lock:
        """Held from making a reply to sending it, so that one learner's replies keep their order."""
        return self._reply_locks.setdefault(learner_id, asyncio.Lock())

    def must_hear_of_download(self, learner_id: int) -> bool:
        """True once for each learner whose reply will wait for the local model to arrive."""
        if not self._repliers.is_downloading or learner_id in self._told_of_download:
            return False
        self._told_of_download.add(learner_id)
        return True

    async def answer(self, turn: Turn, message: str, show: Show = show_nothing) -> Answer:
        return await self._speak(turn, message, show, simplify=False)

    async def say_again_simply(self, turn: Turn, show: Show = show_nothing) -> Answer:
        return await self._speak(turn, "", show, simplify=True)

    async def note_facts(self, turn: Turn, correction: str) -> None:
        """Keep what a corrected message tells, since the learner may never send it on to the chat."""

        async def write(tx: Tx) -> bool:
            topic = TOPICS.get((await learners.get(tx, turn.learner_id)).topic or "")
            if not (topic and topic.play):
                await facts.keep(tx, turn.learner_id, found)
            return True

        if found := facts.facts_in(correction, turn.now):
            await turn.once("note facts", bool, write)

    async def open_topic(self, turn: Turn, topic: Topic) -> Answered:
        async def write(tx: Tx) -> Answered:
            opener = topic.opener((await learners.get(tx, turn.learner_id)).band)
            first = await exchanges.add(tx, turn.learner_id, Exchange("", opener), turn.now)
            await learners.change(tx, turn.learner_id, topic=topic.key, history_from=first)
            return Answered(opener)

        opened = await turn.once("topic", Answered, write)
        await self._repliers.prepare(await self._request(turn, ""))
        return opened

    async def leave_topic(self, turn: Turn) -> Debrief | None:
        """The debrief, if it was a role-play in which the learner has spoken."""
        return await turn.once("leave topic", Debrief | None, lambda tx: _end_topic(tx, turn.learner_id))

    async def end_lapsed_topic(self, turn: Turn) -> Debrief | None:
        """Leave a topic that has lain idle for hours, so that tomorrow's "good morning" is not said to the waiter."""
        async with turn.read() as tx:
            learner = await learners.get(tx, turn.learner_id)
            last = await exchanges.last(tx, turn.learner_id) if learner.topic else None
        if last and turn.now - last[1] > _TOPIC_LASTS:
            return await turn.once("lapse topic", Debrief | None, lambda tx: _end_topic(tx, turn.learner_id))
        return await turn.recall("lapse topic", Debrief | None)  # type: ignore[no-any-return]

    async def _speak(self, turn: Turn, message: str, show: Show, *, simplify: bool) -> Answer:
        if recalled := await turn.recall("reply", Answer):
            return recalled  # type: ignore[no-any-return]
        request = replace(await self._request(turn, message), simplify=simplify)
        if simplify and not request.history:
            return NothingSaid()
        reply = await self._repliers.reply(turn, request, show)

        async def write(tx: Tx) -> Answer:
            if reply is None:
                return NoReply()
            if simplify:
                await note_simpler(tx, turn, reply)
                return Answered(reply)
            return Answered(reply, await _remember(tx, turn, request, reply))

        return await turn.once("reply", Answer, write)

    async def _request(self, turn: Turn, message: str) -> ReplyRequest:
        async with turn.read() as tx:
            learner = await learners.get(tx, turn.learner_id)
            topic = TOPICS.get(learner.topic or "")
            dated = await history_of(tx, learner)
            history, old = (
                tuple(exchange for exchange, _ in dated),
                sum(turn.now - at > _TOPIC_LASTS for _, at in dated),
            )
            known = await events.recent_lemmas(tx, learner.id, _KNOWN_WORDS_FROM_MESSAGES) | lemmas_in(message)
            request = ReplyRequest(
                message, learner.band, history, learner.topic, known, from_earlier_days=old, chat=str(learner.id)
            )
            if topic and topic.play:
                line = role_play.next_line(topic.play, learner.band, history, message) if message else ""
                return replace(request, next_line=line)
            request = replace(request, facts=await facts.as_told_to_a_model(tx, learner.id, turn.now))
            if message and may_invite(request):
                return replace(request, invitations=await invitations_for(tx, turn, learner, request))
        return request


async def _remember(tx: Tx, turn: Turn, request: ReplyRequest, reply: str) -> Debrief | None:
    exchange_id = await exchanges.add(tx, turn.learner_id, Exchange(request.message, reply), turn.now)
    topic = TOPICS.get(request.topic or "")
    if topic and topic.play:  # what is said in a role is no fact
        return await _end_topic(tx, turn.learner_id) if reply.endswith(topic.play.closing) else None
    await facts.keep(tx, turn.learner_id, facts.facts_in(request.message, turn.now), exchange_id)
    return None


async def _end_topic(tx: Tx, learner_id: int) -> Debrief | None:
    learner = await learners.get(tx, learner_id)
    if not learner.topic:
        return None
    topic, history = TOPICS.get(learner.topic), await history_of(tx, learner)
    await begin_afresh(tx, learner_id)
    if not (topic and topic.play and history):
        return None
    began_at, lapsed_at = history[0][1], history[-1][1] + _TOPIC_LASTS
    recent = await events.recent(tx, learner_id, _MESSAGES_DEBRIEFED)
    said = [event for event in reversed(recent) if began_at <= event.created_at <= lapsed_at and event.message_id > 0]
    return role_play.debrief(topic, topic.play, [exchange for exchange, _ in history], said) if said else None
