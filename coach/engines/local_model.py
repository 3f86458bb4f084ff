"""A GGUF chat model, run by llama.cpp inside this process."""

import asyncio
import atexit
import json
import re
import secrets
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from itertools import count, islice
from pathlib import Path
from typing import Any

import httpx

from coach.engines.llama_server import start_server
from coach.engines.prompts import Job, LocalModelError, Prompt, Sampling, Writer
from coach.engines.slots import Slots

# Four replies are written in one pass in well under twice the time of one. More at once gain nothing.
_SLOTS = {Job.CHAT: 4, Job.REWRITE: 1, Job.TRANSLATE: 1}
SLOT_TOKENS = {Job.CHAT: 1152, Job.REWRITE: 768, Job.TRANSLATE: 768}  # prompt and answer together
_KEPT_AT_START = 400  # of a prompt that is too long: the instruction is there, and the newest text is at the end
_MOST_TOKENS_REMEMBERED = 2000
_TIMEOUT_S = 300
_OPENS_CONTROL_TOKEN = re.compile(r"<(?=[^\s\d])|\[(?=/?[A-Z_]{3,20}\])")
_UNREAD = "\ue000"  # stands for the turn that has not come yet


@dataclass
class Usage:
    """Tokens computed so far. Those found in the prompt cache are free, and are not counted."""

    read: int = 0
    written: int = 0


class LocalModel:
    """Loading blocks for seconds. After that, use it from one event loop at a time."""

    def __init__(self, path: Path) -> None:
        self.usage = Usage()
        self._key = secrets.token_urlsafe()
        numbers = count()
        self._slots = {job: Slots(islice(numbers, size)) for job, size in _SLOTS.items()}
        context_tokens = sum(size * SLOT_TOKENS[job] for job, size in _SLOTS.items())
        self._server = start_server(path, self._key, slots=sum(_SLOTS.values()), context_tokens=context_tokens)
        self._first_tokens: dict[str, list[int]] = {}
        self._slots_used: set[int] = set()
        self._writers = 0
        self._unread: dict[tuple[Job, str], Prompt] = {}
        self._fixed_starts: dict[Job, Prompt] = {}
        self._cold = {number: job for job, slots in self._slots.items() for number in slots.numbers}
        self._reading_ahead: asyncio.Task[None] | None = None
        atexit.register(self.close)

    def close(self) -> None:
        atexit.unregister(self.close)
        self._server = None

    @asynccontextmanager
    async def writer(self, job: Job, key: str = "") -> AsyncIterator[Writer]:
        self._writers += 1
        self._unread.clear()  # a chat may have moved on
        try:
            await self._stop_reading_ahead()
            async with self._slot(job, key) as slot:
                self._cold.pop(slot.number, None)
                yield slot
        finally:
            self._writers -= 1
            self._read_if_idle()

    def read_ahead(self, job: Job, key: str, prompt: Prompt) -> None:
        """Read all but the prompt's last turn when idle. With no `key` it is the job's fixed start, for every slot."""
        if not key:
            self._fixed_starts[job] = prompt
        elif not self._writers:
            self._unread[job, key] = prompt
        self._read_if_idle()

    def _read_if_idle(self) -> None:
        is_reading = self._reading_ahead is not None and not self._reading_ahead.done()
        if (self._unread or self._slots_to_warm()) and not (self._writers or is_reading):
            self._reading_ahead = asyncio.create_task(self._read_all())

    async def _read_all(self) -> None:
        while self._unread or self._slots_to_warm():
            if self._unread:  # a chat first, since its learner is typing
                name, prompt = next(iter(self._unread.items()))
                await self._read(*name, prompt)
                if self._unread.get(name) is prompt:
                    del self._unread[name]
            else:
                job = self._cold[number := self._slots_to_warm()[0]]
                await self._read(job, "", self._fixed_starts[job], number)
                self._cold.pop(number, None)

    def _slots_to_warm(self) -> list[int]:
        """Those that lack their job's fixed start. Every job's first slot comes before any job's second."""
        cold = [number for number, job in self._cold.items() if job in self._fixed_starts]
        return sorted(cold, key=lambda number: self._slots[self._cold[number]].numbers.index(number))

    async def _read(self, job: Job, key: str, prompt: Prompt, wanted: int | None = None) -> None:
        with suppress(LocalModelError):
            async with self._slot(job, key, wanted) as slot:
                await slot.read_all_but_last_turn(prompt)
                self._cold.pop(slot.number, None)

    async def idle(self) -> None:
        """Returns when nothing is left to read ahead."""
        if self._reading_ahead:
            await asyncio.wait([self._reading_ahead])

    async def _stop_reading_ahead(self) -> None:
        """What has been read stays in its slot."""
        task, self._reading_ahead = self._reading_ahead, None
        if task and task.cancel():
            await asyncio.wait([task])

    @asynccontextmanager
    async def _slot(self, job: Job, key: str, wanted: int | None = None) -> AsyncIterator["_Slot"]:
        async with self._slots[job].hold(key, wanted) as number, self._client() as http:
            slot = _Slot(http, number, SLOT_TOKENS[job], self._first_tokens, self.usage)
            if number not in self._slots_used:  # llama.cpp never brings a cached prompt into an empty slot
                await slot.read(await slot.tokens("."))
                self._slots_used.add(number)
            yield slot

    def _client(self) -> httpx.AsyncClient:
        if self._server is None:
            raise LocalModelError("the model is closed")
        return httpx.AsyncClient(
            base_url=self._server.listening_address,
            headers={"Authorization": f"Bearer {self._key}"},
            trust_env=False,  # a proxy must never see this traffic
            verify=False,  # plain HTTP on loopback, for which loading certificates would only take time
            timeout=_TIMEOUT_S,
        )


@dataclass(frozen=True)
class _Slot:
    http: httpx.AsyncClient
    number: int
    most_tokens: int
    first_tokens: dict[str, list[int]]
    usage: Usage

    async def write(self, prompt: Prompt, sampling: Sampling) -> AsyncGenerator[str, None]:
        tokens = await self.tokens(await self._text_of(prompt) + _as_plain_text(prompt.answer_start))
        biases = {**sampling.favoured, **dict.fromkeys(sampling.banned, False)}
        body = {
            "prompt": self._fitted(tokens, sampling.max_tokens),
            "id_slot": self.number,
            "stream": True,
            "timings_per_token": True,
            "n_predict": sampling.max_tokens,
            "stop": list(sampling.stop),
            "logit_bias": [[token, bias] for text, bias in biases.items() for token in await self._first_token(text)],
            "temperature": sampling.temperature,
            "min_p": 0.1,
            "seed": sampling.seed,
            **({"grammar": sampling.grammar} if sampling.grammar else {}),
        }
        try:
            async with self.http.stream("POST", "/completion", json=body) as response:
                response.raise_for_status()
                async for line in response.aiter_lines():
                    if line.startswith("data: ") and (piece := self._piece(json.loads(line.removeprefix("data: ")))):
                        yield piece
        except httpx.HTTPError as error:
            raise LocalModelError(f"/completion: {type(error).__name__}") from None

    async def read_all_but_last_turn(self, prompt: Prompt) -> None:
        text = await self._text_of(replace(prompt, turns=(*prompt.turns[:-1], _UNREAD)))
        await self.read(self._fitted(await self.tokens(text.rpartition(_UNREAD)[0]), 0))

    async def read(self, tokens: list[int]) -> None:
        answer = await self._post("/completion", prompt=tokens, id_slot=self.number, n_predict=1)
        self.usage.read += answer["timings"]["prompt_n"]

    async def tokens(self, text: str) -> list[int]:
        return list((await self._post("/tokenize", content=text, add_special=True))["tokens"])

    def _piece(self, event: dict[str, Any]) -> str:
        if "error" in event:
            raise LocalModelError("/completion: stopped by an error")
        self.usage.written += len(event["tokens"])
        if event["tokens_predicted"] == 1 and event["tokens"]:
            self.usage.read += event["timings"]["prompt_n"]
        return str(event["content"])

    def _fitted(self, tokens: list[int], answer_tokens: int) -> list[int]:
        room = max(self.most_tokens - answer_tokens - 8, _KEPT_AT_START + 64)
        return tokens if len(tokens) <= room else tokens[:_KEPT_AT_START] + tokens[_KEPT_AT_START - room :]

    async def _text_of(self, prompt: Prompt) -> str:
        """In the model's own template, up to where its answer begins."""
        messages = [message | {"content": _as_plain_text(message["content"])} for message in prompt.messages()]
        try:
            return await self._apply_template(messages)
        except LocalModelError:  # some templates refuse a system turn
            system, first, *rest = messages
            return await self._apply_template(
                [first | {"content": f"{system['content']}\n\n{first['content']}"}, *rest]
            )

    async def _apply_template(self, messages: list[dict[str, str]]) -> str:
        answer = await self._post("/apply-template", messages=messages, chat_template_kwargs={"enable_thinking": False})
        return str(answer["prompt"])

    async def _first_token(self, text: str) -> list[int]:
        """Empty if there is none. Some tokenizers put a lone space first, which must stay allowed."""
        if (found := self.first_tokens.get(text)) is None:
            pieces = (await self._post("/tokenize", content=text, with_pieces=True))["tokens"]
            found = [piece["id"] for piece in pieces if str(piece["piece"]).strip(" ")][:1]
            if len(self.first_tokens) < _MOST_TOKENS_REMEMBERED:
                self.first_tokens[text] = found
        return found

    async def _post(self, route: str, **body: Any) -> Any:
        try:
            return (await self.http.post(route, json=body)).raise_for_status().json()
        except httpx.HTTPError as error:
            raise LocalModelError(f"{route}: {type(error).__name__}") from None


def _as_plain_text(text: str) -> str:
    """With a space inside whatever could spell a control token, such as <|im_end|> or [INST]."""
    return _OPENS_CONTROL_TOKEN.sub(r"\g<0> ", text.encode(errors="ignore").decode())
