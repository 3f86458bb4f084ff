"""An OpenAI-compatible endpoint: one answer, or the kind of failure."""

import asyncio
import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import urlsplit

from socksio import SOCKSError

from coach.engines.request_form import RequestForm, first_form

Messages = Sequence[Mapping[str, str]]

CHECK_LIMIT_S, REPLY_LIMIT_S = 15.0, 20.0
NO_CREDIT, CUT_SHORT, NOT_A_COMPLETION = "no credit", "empty or cut short", "not a chat completion"

_MOST_FORMS = 9
_UNLOADED_AFTER_S = 240  # Ollama unloads a model that has been idle for five minutes
_LONGEST_CALL_S = 300
_MODERATION = re.compile(r"content exists risk|data_?inspection_?failed|content_filter|content_policy_violation")
_NO_CREDIT = re.compile(r"insufficient[_ ](?:quota|balance)|arrearage")


class EndpointError(Exception):
    """No usable answer. The message names the kind of failure, and is safe to log."""


class ModerationError(EndpointError):
    """The provider will not handle this text. The endpoint itself works."""

    def __init__(self) -> None:
        super().__init__("moderation")


@dataclass(frozen=True)
class EndpointConfig:
    base_url: str
    model: str
    api_key: str = field(default="", repr=False)
    proxy: str | None = field(default=None, repr=False)
    extra_body: Mapping[str, Any] = field(default_factory=dict)
    check_limit_s: float = CHECK_LIMIT_S
    reply_limit_s: float = REPLY_LIMIT_S


class Endpoint:
    def __init__(self, config: EndpointConfig) -> None:
        import openai  # only now, because it takes a second and 30 MB

        is_local = urlsplit(config.base_url).hostname in ("localhost", "127.0.0.1", "::1")
        self._client = openai.AsyncOpenAI(
            base_url=config.base_url,
            api_key=config.api_key or "none",
            max_retries=0,
            timeout=max(_LONGEST_CALL_S, config.check_limit_s, config.reply_limit_s),
            http_client=openai.DefaultAsyncHttpxClient(
                proxy=None if is_local else config.proxy, trust_env=not is_local
            ),
        )
        self.config = config
        self.has_thought = False  # in its last answer
        self._form = first_form(config.base_url, config.model)
        self._answered_at: float | None = None
        self._waking: asyncio.Task[str] | None = None

    async def complete(self, messages: Messages, schema: Mapping[str, Any] | None = None) -> str:
        """The answer's text. The caller sets the deadline."""
        is_awake = self._answered_at is not None and time.monotonic() - self._answered_at < _UNLOADED_AFTER_S
        if is_awake or (self._waking and not self._waking.done()):
            return await self._complete(messages, schema)
        # Ollama stops loading a model when its client hangs up, so the first call after a pause outlives its caller.
        self._waking = asyncio.create_task(self._complete(messages, schema))
        self._waking.add_done_callback(lambda call: call.cancelled() or call.exception())
        return await asyncio.shield(self._waking)

    async def model_names(self) -> list[str]:
        """Empty if the server does not say."""
        import openai

        try:
            listing: Any = await self._client.get("/models", cast_to=object)
            return sorted(str(model["id"]) for model in listing["data"])
        except (openai.OpenAIError, SOCKSError, ValueError, KeyError, TypeError):
            return []

    async def close(self) -> None:
        if self._waking:
            self._waking.cancel()
        await self._client.close()

    async def _complete(self, messages: Messages, schema: Mapping[str, Any] | None) -> str:
        response = await self._post(messages, schema)
        self._answered_at = time.monotonic()
        content, reasoning, finish_reason = _parts_of(response)
        thoughts, text = _split_thinking(content)
        self.has_thought = bool(reasoning.strip() or thoughts.strip())
        if self.has_thought:
            self._form = self._form.with_every_switch()
        if finish_reason == "content_filter":
            raise ModerationError
        if schema and self._form.format == "json_object" and not text and finish_reason != "length":
            return await self._complete(messages, None)  # DeepSeek's JSON mode sometimes gives only spaces
        if finish_reason == "length" or not text:
            raise EndpointError(CUT_SHORT)
        return text

    async def _post(self, messages: Messages, schema: Mapping[str, Any] | None) -> Any:
        """A form is remembered only once it has worked, so that no learner's text can change it for the rest."""
        import openai

        form = first = self._form
        for _ in range(_MOST_FORMS):
            options = form.options(schema, self.config.extra_body)
            body = {"model": self.config.model, "messages": list(map(dict, messages)), **options}
            try:
                # The plain call: the typed one costs a millisecond more, and checks nothing that we rely on.
                response = await self._client.post("/chat/completions", body=body, cast_to=object)
            except openai.APIStatusError as error:
                form = _next_form(form, options, error.status_code, error.response.text.lower())
            except (openai.OpenAIError, SOCKSError, ValueError) as error:
                raise EndpointError(type(error).__name__) from None
            else:
                if form != first:
                    self._form = form if schema else replace(form, format=self._form.format)
                return response
        raise EndpointError("every form of request was refused")


def _next_form(form: RequestForm, sent: Mapping[str, Any], status: int, complaint: str) -> RequestForm:
    if status == 402 or _NO_CREDIT.search(complaint):
        raise EndpointError(NO_CREDIT) from None
    if status < 500 and _MODERATION.search(complaint):
        raise ModerationError from None
    if status not in (400, 422) or (following := form.after_refusal(complaint, sent)) is None:
        raise EndpointError(f"HTTP {status}") from None
    return following


def _parts_of(response: Any) -> tuple[str, str, object]:
    """The content, any reasoning beside it, and why it ended."""
    try:
        choice = response["choices"][0]
        message = choice["message"]
        content, reasoning = message.get("content") or "", message.get("reasoning_content") or message.get("reasoning")
    except (AttributeError, IndexError, KeyError, TypeError):
        raise EndpointError(NOT_A_COMPLETION) from None
    if not isinstance(content, str):
        raise EndpointError(NOT_A_COMPLETION)
    return content, str(reasoning or ""), choice.get("finish_reason")


def _split_thinking(content: str) -> tuple[str, str]:
    """Any thinking aloud, and the answer without its code fence. Inside a JSON object both are a learner's text."""
    thoughts, text = "", content.strip()
    if not text.startswith(("{", "```")):
        thoughts, _, text = text.rpartition("</think>")
        text, _, unfinished = text.strip().partition("<think>")
        thoughts = thoughts.removeprefix("<think>") + unfinished
    if not text.startswith("{") and text.count("```") > 1:
        text = text.partition("```")[2].rpartition("```")[0].removeprefix("json")
    return thoughts, text.strip()
