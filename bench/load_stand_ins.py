"""Telegram and a chat endpoint that answer at once, on one loopback port, at little cost to the bot's two cores."""

import asyncio
import itertools
import json
import time
from collections import Counter, defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, RequestHandler

TOKEN = "1:bench"
BOT = {"id": 1, "is_bot": True, "first_name": "陪练", "username": "peilian_bench_bot"}
REPLY = "That sounds good. What did you do next?"
_FIXED_RESULTS = {
    "getMe": BOT,
    "getMyDescription": {"description": ""},
    "getMyShortDescription": {"short_description": ""},
}


@dataclass(frozen=True)
class Answer:
    text: str
    waited_s: float
    longest_silence_s: float  # with neither a message nor a typing indicator, which lasts five seconds
    first_words_s: float  # until a draft or the message was on the screen


class StandIns:
    def __init__(self) -> None:
        self.calls: Counter[str] = Counter()
        self._ids = itertools.count(1)
        self._unconfirmed: deque[dict] = deque()
        self._arrived = asyncio.Event()
        self._listeners: dict[int, asyncio.Queue] = defaultdict(asyncio.Queue)
        self._first_draft_at: dict[int, float] = {}
        owner = self

        class Handler(RequestHandler):
            async def post(self, method: str) -> None:
                self.write(await owner._respond(method, self))

        sockets = bind_sockets(0, "127.0.0.1", backlog=1024)
        self.url = f"http://127.0.0.1:{sockets[0].getsockname()[1]}"
        HTTPServer(Application([(r".*/(\w+)", Handler)], log_function=lambda _: None)).add_sockets(sockets)

    async def say(self, learner: int, text: str) -> Answer:
        """Sends a message, and waits for the first message in answer."""
        heard = self._listeners[learner] = asyncio.Queue()
        user, chat = {"id": learner, "is_bot": False, "first_name": "Lei"}, {"id": learner, "type": "private"}
        message = {"message_id": next(self._ids), "date": int(time.time()), "chat": chat, "from": user, "text": text}
        self._unconfirmed.append({"update_id": next(self._ids), "message": message})
        self._arrived.set()
        sent_at = silent_since = time.monotonic()
        silence_s = 0.0
        while True:
            answer = await heard.get()
            silence_s = max(silence_s, time.monotonic() - silent_since)
            if answer is not None:
                now = time.monotonic()
                return Answer(answer, now - sent_at, silence_s, self._first_draft_at.pop(learner, now) - sent_at)
            silent_since = time.monotonic() + 5

    async def _respond(self, method: str, request: RequestHandler) -> dict:
        self.calls[method] += 1
        if method == "completions":
            return {"choices": [{"finish_reason": "stop", "message": {"role": "assistant", "content": REPLY}}]}
        result: object = _FIXED_RESULTS.get(method, True)
        if method == "getUpdates":
            result = await self._updates(int(request.get_argument("offset", "0")))
        elif method.startswith("send"):
            chat = json.loads(request.get_argument("chat_id"))
            is_typing = method in ("sendChatAction", "sendMessageDraft")
            if method == "sendMessageDraft":
                self._first_draft_at.setdefault(chat, time.monotonic())
            self._listeners[chat].put_nowait(None if is_typing else request.get_argument("text", ""))
            message = {"message_id": next(self._ids), "date": 1, "chat": {"id": chat, "type": "private"}}
            result = is_typing or message
        return {"ok": True, "result": result}

    async def _updates(self, offset: int) -> list[dict]:
        while self._unconfirmed and self._unconfirmed[0]["update_id"] < offset:
            self._unconfirmed.popleft()
        if not self._unconfirmed:
            self._arrived.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._arrived.wait(), 1)
        return list(itertools.islice(self._unconfirmed, 100))
