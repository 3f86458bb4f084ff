"""An OpenAI-compatible endpoint, and the ways in which they differ."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

Messages = Sequence[Mapping[str, str]]

_MAX_TOKENS = 2000  # thinking counts against it
_FORMATS = ("json_schema", "json_object", "prompt")
_THINKING = re.compile(r"\A.*</think>|<think>.*\Z", re.DOTALL)
_FENCE = re.compile(r"```(?:json)?\s*(.*?)```", re.DOTALL)


class EndpointError(Exception):
    """No usable answer. The message names the kind of failure, and is safe to log."""


@dataclass(frozen=True)
class EndpointConfig:
    base_url: str
    model: str
    api_key: str = field(default="", repr=False)
    proxy: str | None = None
    extra_body: Mapping[str, Any] = field(default_factory=dict)


class Endpoint:
    def __init__(self, config: EndpointConfig) -> None:
        import openai  # only now, because it takes a second and 30 MB

        is_local = urlsplit(config.base_url).hostname in ("localhost", "127.0.0.1", "::1")
        self._client = openai.AsyncOpenAI(
            base_url=config.base_url,
            api_key=config.api_key or "none",
            max_retries=0,
            http_client=openai.DefaultAsyncHttpxClient(
                proxy=None if is_local else config.proxy, trust_env=not is_local
            ),
        )
        self._model = config.model
        # What this server accepts is learnt from its refusals, and remembered.
        self._extra_body = dict(config.extra_body)
        self._format = 0
        self._cap_name = "max_tokens"

    async def complete(self, messages: Messages, schema: Mapping[str, Any] | None = None) -> str:
        """The answer's text. The caller sets the deadline."""
        import openai

        for _ in range(len(_FORMATS) + 2):
            options, extra = self._options(schema), dict(self._extra_body)
            try:
                # The plain call: the typed one costs a millisecond more, and checks nothing that we rely on.
                body = {"model": self._model, "messages": list(map(dict, messages)), **options, **extra}
                response = await self._client.post("/chat/completions", body=body, cast_to=object)
            except openai.APIStatusError as error:
                if error.status_code not in (400, 422) or not self._adapt(error.message.lower(), options, extra):
                    raise EndpointError(f"HTTP {error.status_code}") from None
            except (openai.OpenAIError, ValueError) as error:
                raise EndpointError(type(error).__name__) from None
            else:
                return _text_of(response)
        raise EndpointError("every form of request was refused")

    async def close(self) -> None:
        await self._client.close()

    def _options(self, schema: Mapping[str, Any] | None) -> dict[str, Any]:
        options: dict[str, Any] = {self._cap_name: _MAX_TOKENS}
        if schema and _FORMATS[self._format] == "json_schema":
            described = {"name": "answer", "strict": True, "schema": schema}
            options["response_format"] = {"type": "json_schema", "json_schema": described}
        elif schema and _FORMATS[self._format] == "json_object":
            options["response_format"] = {"type": "json_object"}
        return options

    def _adapt(self, complaint: str, sent: Mapping[str, Any], extra: Mapping[str, Any]) -> bool:
        """Step down from what was sent, not from today's state: another call may have stepped already."""
        if "response_format" in sent and re.search(r"response.format|json.schema|json.object", complaint):
            self._format = max(self._format, _FORMATS.index(sent["response_format"]["type"]) + 1)
        elif "max_tokens" in sent and "max_tokens" in complaint:
            self._cap_name = "max_completion_tokens"
        elif "enable_thinking" in complaint and "enable_thinking" not in extra:
            self._extra_body["enable_thinking"] = False
        else:
            return False
        return True


def _text_of(response: Any) -> str:
    try:
        choice = response["choices"][0]
        text = _THINKING.sub("", choice["message"]["content"])
    except (IndexError, KeyError, TypeError):
        raise EndpointError("not a chat completion") from None
    if fenced := _FENCE.search(text):
        text = fenced[1]
    if choice.get("finish_reason") == "length" or not text.strip():
        raise EndpointError("empty or cut short")
    return text.strip()
