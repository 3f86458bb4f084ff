"""The part of `peilian doctor` that has the endpoint check a message and reply to one, as it would for a learner."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from rapidfuzz import fuzz

from bot.settings import Settings
from bot.wiring import make_endpoint
from coach.assessment.endpoint_check import endpoint_opinion
from coach.conversation.endpoint_reply import endpoint_reply
from coach.engines.endpoint import CUT_SHORT, NO_CREDIT, Endpoint, EndpointError, Messages
from coach.engines.metered import Use
from coach.lexicon.bank import load_bank
from coach.lexicon.word_levels import WordLevels
from domain.conversation import ReplyRequest
from domain.errors import SetupError
from domain.levels import STARTING_BAND

T = TypeVar("T")

_FAULTY = "Yesterday I go to the supermarket with my friend and we buyed many fruit."
_CORRECT = "I went to the park with my sister last weekend."
_GRACE = 3  # times the limit, to say how long a slow answer takes
_MOST_NAMES = 30
_STOP_THINKING = "这个模型在先思考再回答：请换一个不思考的模型，或用 PEILIAN_LLM_EXTRA_BODY 关掉思考"
_TOO_WEAK = "请把 PEILIAN_LLM_MODEL 换成更强的模型，或从 PEILIAN_LLM_USES 里去掉 {}"
_ADVICE = {
    "HTTP 401": "请检查 PEILIAN_LLM_API_KEY",
    "HTTP 403": "请检查 PEILIAN_LLM_API_KEY",
    NO_CREDIT: "请给账户充值",
    "HTTP 429": "请检查账户的额度和限速",
    "HTTP 400": "请检查 PEILIAN_LLM_MODEL 和 PEILIAN_LLM_EXTRA_BODY",
    "HTTP 404": "请检查 PEILIAN_LLM_MODEL 和 PEILIAN_LLM_BASE_URL（通常以 /v1 结尾）",
    CUT_SHORT: "请把 PEILIAN_LLM_MODEL 换成别的模型",
}


@dataclass(frozen=True)
class _Trial:
    name: str
    run: Callable[[], Awaitable[str | None]]  # gives what is wrong with the answer
    limit_s: float
    setting: str


async def try_endpoint(settings: Settings) -> str:
    """What went well. Raises SetupError, with advice, if anything did not."""
    endpoint = make_endpoint(settings)
    if endpoint is None:
        return "未设置（可选），纠错和聊天都在本机完成"
    results = []
    try:
        for trial in _trials(endpoint, settings.llm_uses):
            results.append(await _timed(endpoint, trial))
    except EndpointError as error:
        results.append((f"没有正常回答（{error}）：{await _advice(endpoint, str(error))}", False))
    finally:
        await endpoint.close()
    report = "；".join(words for words, _ in results)
    if not all(went_well for _, went_well in results):
        raise SetupError(f"{report}。")
    return f"{settings.llm_model} 可用，{report}"


def _trials(endpoint: Endpoint, uses: frozenset[Use]) -> list[_Trial]:
    config, levels = endpoint.config, WordLevels(load_bank().levels())

    async def ask(messages: Messages, read: Callable[[str], T], schema: Mapping[str, Any] | None = None) -> T | None:
        answer = await endpoint.complete(messages, schema)
        try:
            return read(answer)
        except ValueError:
            return None

    async def check() -> str | None:
        if (await endpoint_opinion(ask, _FAULTY)).findings:
            return None
        return f"但没有改对试验用的病句：{_TOO_WEAK.format(Use.CHECK)}"

    async def reply() -> str | None:
        written = await endpoint_reply(endpoint.complete, levels, ReplyRequest(_CORRECT, STARTING_BAND))
        return None if written else f"但写不出适合学员的回复：{_TOO_WEAK.format(Use.CHAT)}"

    trials = [_Trial("纠错", check, config.check_limit_s, "PEILIAN_LLM_CHECK_SECONDS")] if Use.CHECK in uses else []
    if uses != {Use.CHECK}:
        trials.append(_Trial("回复", reply, config.reply_limit_s, "PEILIAN_LLM_REPLY_SECONDS"))
    return trials


async def _timed(endpoint: Endpoint, trial: _Trial) -> tuple[str, bool]:
    """What to say of the trial, and whether it went well."""
    started, fault = time.monotonic(), None
    try:
        async with asyncio.timeout(_GRACE * trial.limit_s):
            fault = await trial.run()
    except TimeoutError:
        took = f"{trial.name}等了 {_GRACE * trial.limit_s:g} 秒没有回答"
    else:
        took = f"{trial.name}用了 {time.monotonic() - started:.1f} 秒"
    took += f"（限 {trial.limit_s:g} 秒）"
    if time.monotonic() - started > trial.limit_s:
        advice = _STOP_THINKING if endpoint.has_thought else "请换一个快些的模型，或检查网络"
        return f"{took}，{advice}，也可以调大 {trial.setting}", False
    return (f"{took}，{fault}", False) if fault else (took, True)


async def _advice(endpoint: Endpoint, failure: str) -> str:
    if failure == CUT_SHORT and endpoint.has_thought:
        return _STOP_THINKING
    # llama.cpp lists its models for any key, and relays answer a wrong name with 503.
    if failure.startswith("HTTP") and failure not in ("HTTP 401", "HTTP 403", "HTTP 429"):
        names: list[str] = []
        with suppress(TimeoutError):
            async with asyncio.timeout(endpoint.config.check_limit_s):
                names = await endpoint.model_names()
        if names and endpoint.config.model not in names:
            nearest = sorted(names, key=lambda name: -fuzz.ratio(name, endpoint.config.model))
            listed = "、".join(nearest[:_MOST_NAMES]) + " 等" * (len(names) > _MOST_NAMES)
            return f"这个接口上没有 {endpoint.config.model}，请把 PEILIAN_LLM_MODEL 改成其中之一：{listed}"
    return _ADVICE.get(failure, "请检查网络、PEILIAN_LLM_BASE_URL 和 PEILIAN_PROXY_URL")
