"""The chat: replies, their memory, and the topic."""

import asyncio
from dataclasses import dataclass, replace
from datetime import timedelta
from weakref import WeakValueDictionary

from coach.conversation.inviting import invitations_for, is_time_to_invite
from coach.conversation.repliers import Repliers
from coach.conversation.topics import Topic
from coach.engines.metered import MeteredEndpoint, Use
from coach.lexicon.word_levels import lemmas_in
from coach.text.language import CHINESE
from coach.turn import Turn
from domain.conversation import Exchange, ReplyRequest
from store import events, exchanges, learners
from store.database import Tx

# The local model rereads its prompt whenever the start changes, so history grows and is cut back only now and then.
_LONGEST_HISTORY, _KEPT_HISTORY = 12, 4
_KNOWN_WORDS_FROM_MESSAGES = 300
_TOPIC_LASTS = timedelta(hours=6)
_CHINESE_INSTRUCTIONS = (
    "你是英语陪练机器人，用户是学英语的中国人。用简体中文回答，不超过 150 字，不用 Markdown。"
    "与英语学习有关的问题直接解答并给一个英文例句；如果用户只是用中文闲聊，就告诉对方这句话用英语怎么说，"
    "并鼓励对方用英语发一遍。不要编造机器人的功能；问到功能时让对方发 /help。"
)


@dataclass(frozen=True)
class Answered:
    text: str


@dataclass(frozen=True)
class NoReply:
    """No model could answer in time."""


@dataclass(frozen=True)
class NothingSaid:
    """There is no earlier reply to say again."""


Answer = Answered | NoReply | NothingSaid


class Conversation:
    def __init__(self, repliers: Repliers, endpoint: MeteredEndpoint) -> None:
        self._repliers = repliers
        self._endpoint = endpoint
        self._speaking: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def floor(self, learner_id: int) -> asyncio.Lock:
        """Held from making a reply to sending it, so that one learner's replies keep their order."""
        return self._speaking.setdefault(learner_id, asyncio.Lock())

    async def answer(self, turn: Turn, message: str) -> Answer:
        return await self._speak(turn, message, simplify=False)

    async def say_again_simply(self, turn: Turn) -> Answer:
        return await self._speak(turn, "", simplify=True)

    async def open_topic(self, turn: Turn, topic: Topic) -> Answered:
        async def write(tx: Tx) -> Answered:
            opener = topic.opener((await learners.get(tx, turn.learner_id)).band)
            first = await exchanges.add(tx, turn.learner_id, Exchange("", opener), turn.now)
            await learners.change(tx, turn.learner_id, topic=topic.key, history_from=first)
            return Answered(opener)

        return await turn.once("topic", Answered, write)

    async def leave_topic(self, turn: Turn) -> None:
        async with turn.database.write() as tx:
            await _forget_topic(tx, turn.learner_id)

    async def answer_in_chinese(self, turn: Turn, text: str) -> str | None:
        messages = [{"role": "system", "content": _CHINESE_INSTRUCTIONS}, {"role": "user", "content": text}]
        return await self._endpoint.ask(turn, Use.CHAT, messages, _chinese_answer)

    async def _speak(self, turn: Turn, message: str, *, simplify: bool) -> Answer:
        if recalled := await turn.recall("reply", Answer):
            return recalled  # type: ignore[no-any-return]
        request = replace(await self._request(turn, message), simplify=simplify)
        if simplify and not request.history:
            return NothingSaid()
        reply = await self._repliers.reply(turn, request)

        async def write(tx: Tx) -> Answer:
            if reply is None:
                return NoReply()
            if not simplify:
                await _remember(tx, turn, Exchange(message, reply.text))
            return Answered(reply.text)

        return await turn.once("reply", Answer, write)

    async def _request(self, turn: Turn, message: str) -> ReplyRequest:
        async with turn.read() as tx:
            learner = await learners.get(tx, turn.learner_id)
            last = await exchanges.last(tx, turn.learner_id) if learner.topic else None
        if last and turn.now - last[1] > _TOPIC_LASTS:
            await self.leave_topic(turn)  # tomorrow's "good morning" is not said to the waiter
            learner = await turn.learner()
        async with turn.read() as tx:
            history = await exchanges.since(tx, learner.id, learner.history_from)
            known = await events.recent_lemmas(tx, learner.id, _KNOWN_WORDS_FROM_MESSAGES)
            request = ReplyRequest(
                message, learner.band, (*history.values(),), learner.topic, known | lemmas_in(message)
            )
            if message and is_time_to_invite(request):
                return replace(request, invitations=await invitations_for(tx, turn, learner, message))
        return request


async def _remember(tx: Tx, turn: Turn, exchange: Exchange) -> None:
    await exchanges.add(tx, turn.learner_id, exchange, turn.now)
    learner = await learners.get(tx, turn.learner_id)
    remembered = list(await exchanges.since(tx, learner.id, learner.history_from))
    if len(remembered) >= _LONGEST_HISTORY:
        await learners.change(tx, learner.id, history_from=remembered[-_KEPT_HISTORY])


async def _forget_topic(tx: Tx, learner_id: int) -> None:
    learner = await learners.get(tx, learner_id)
    if learner.topic:
        history = await exchanges.since(tx, learner_id, learner.history_from)
        await learners.change(tx, learner_id, topic=None, history_from=max(history, default=0) + 1)


def _chinese_answer(answer: str) -> str:
    if not CHINESE.search(answer):
        raise ValueError("not Chinese")
    return answer[:1000]
