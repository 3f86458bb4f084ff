"""A GGUF chat model, run by llama.cpp inside this process."""

import atexit
import os
import secrets
import sys
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import cycle
from pathlib import Path
from typing import Any

import httpx

from domain.errors import SetupError

CONTEXT_TOKENS = 1536
_KEPT_AT_START = 400  # of a prompt that is too long: the instruction is there, and the newest text is at the end
_PROMPT_CACHE_MIB = 768  # about ten learners' conversations with the default model
_NICENESS = 5  # a quarter of a busy core; any lower, and other programs would starve the chat
_SILENT = -1
_ROLES = ("user", "assistant")


class LocalModelError(Exception):
    """The runtime could not answer. The message holds nothing of the prompt."""


@dataclass(frozen=True)
class Continuation:
    text: str
    stop: str  # the stop string that ended it and is not part of `text`; empty if something else did


@dataclass
class Usage:
    """Tokens computed so far. Those found in the prompt cache are free, and are not counted."""

    read: int = 0
    written: int = 0


class LocalModel:
    def __init__(self, path: Path) -> None:
        key = secrets.token_urlsafe()
        self.usage = Usage()
        self._first_token = lru_cache(maxsize=1024)(self._find_first_token)
        self._server = _start_server(path, key)
        self._http = httpx.Client(
            base_url=self._server.listening_address,
            headers={"Authorization": f"Bearer {key}"},
            trust_env=False,  # a proxy must never see this traffic
            timeout=300,
        )
        atexit.register(self.close)

    def close(self) -> None:
        atexit.unregister(self.close)
        self._http.close()
        self._server = None  # llama.cpp stops its threads when the last reference goes

    def chat_prompt(self, system: str, turns: Sequence[str]) -> str:
        """The model's own template, up to where its answer begins. `turns` alternate, and the user has the last."""
        try:
            return self._apply_template([{"role": "system", "content": system}], turns)
        except LocalModelError:  # some templates refuse a system turn
            return self._apply_template([], [f"{system}\n\n{turns[0]}", *turns[1:]])

    def continue_text(
        self,
        prompt: str,
        *,
        max_tokens: int,
        stop: Sequence[str] = (),
        banned: Collection[str] = (),
        favoured: Mapping[str, float] | None = None,
        grammar: str = "",
        temperature: float = 0.0,
        seed: int = 0,
    ) -> Continuation:
        """What follows `prompt`, held to `grammar` (GBNF).

        The first token of each `banned` string is never chosen, and that of each `favoured` one gains so many logits.
        """
        biases = {**(favoured or {}), **dict.fromkeys(banned, False)}
        tokens = self._post("/tokenize", content=prompt, add_special=True)["tokens"]
        room = CONTEXT_TOKENS - max_tokens - 8
        if len(tokens) > room:
            tokens = tokens[:_KEPT_AT_START] + tokens[_KEPT_AT_START - room :]
        answer = self._post(
            "/completion",
            prompt=tokens,
            n_predict=max_tokens,
            stop=list(stop),
            logit_bias=[[token, bias] for text, bias in biases.items() for token in self._first_token(text)],
            temperature=temperature,
            min_p=0.1,
            seed=seed,
            **({"grammar": grammar} if grammar else {}),
        )
        self.usage.read += answer["timings"]["prompt_n"]
        self.usage.written += answer["timings"]["predicted_n"]
        return Continuation(answer["content"], answer["stopping_word"])

    def count_tokens(self, text: str) -> int:
        return len(self._post("/tokenize", content=text)["tokens"])

    def _apply_template(self, opening: list[dict[str, str]], turns: Sequence[str]) -> str:
        messages = opening + [{"role": role, "content": text} for role, text in zip(cycle(_ROLES), turns)]
        answer = self._post("/apply-template", messages=messages, chat_template_kwargs={"enable_thinking": False})
        return str(answer["prompt"])

    def _find_first_token(self, text: str) -> list[int]:
        """Empty if there is none. Some tokenizers put a lone space first, which must stay allowed."""
        pieces = self._post("/tokenize", content=text, with_pieces=True)["tokens"]
        return [piece["id"] for piece in pieces if str(piece["piece"]).strip(" ")][:1]

    def _post(self, route: str, **body: Any) -> Any:
        if self._server is None:
            raise LocalModelError("the model is closed")
        try:
            response = self._http.post(route, json=body)
        except httpx.HTTPError as error:
            raise LocalModelError(f"{route}: {type(error).__name__}") from None
        if response.is_error:
            raise LocalModelError(f"{route}: status {response.status_code}")
        return response.json()


def _start_server(path: Path, key: str) -> Any:
    # OpenMP reads this when it is loaded. Its default is to spin, which is slow whenever another core is busy.
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")
    try:
        import xllamacpp
    except ImportError as error:  # on Linux it needs the system's OpenMP, which slim images lack
        raise SetupError(f"无法加载 llama.cpp（{error}）：Linux 上请先安装 libgomp1，或重新安装 peilian。") from error

    params = xllamacpp.CommonParams()
    params.model.path = str(path)
    params.hostnames = ["127.0.0.1"]
    params.api_keys = [key]
    params.ui = params.endpoint_slots = False
    params.verbosity = _SILENT
    params.n_ctx = CONTEXT_TOKENS
    params.n_parallel = 1
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = _threads()
    params.cache_ram_mib = _PROMPT_CACHE_MIB
    # All conversations begin alike. Below this likeness, the one in progress is put aside rather than overwritten.
    params.slot_prompt_similarity = 0.9
    try:
        with ThreadPoolExecutor(1, initializer=_give_way) as starter:
            return starter.submit(xllamacpp.Server, params).result()
    except RuntimeError as error:
        raise SetupError(
            f"无法加载聊天模型 {path}：文件可能已损坏，或内存不够。请重新下载，或把 PEILIAN_CHAT_MODEL 换成更小的模型。"
        ) from error


def _give_way() -> None:
    """A check goes before a reply. On Linux priority belongs to a thread, and the threads that it starts inherit it."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(_NICENESS)


def _threads() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return cores if cores <= 4 else min(max(cores // 2, 4), 8)  # past that, memory is the limit
