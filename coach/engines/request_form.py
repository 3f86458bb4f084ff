"""The parts of a chat request on which OpenAI-compatible servers differ, and what to try when one is refused."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self
from urllib.parse import urlsplit

_MAX_TOKENS = 2000  # thinking counts against it
_CAP_NAMES = ("max_tokens", "max_completion_tokens")
_FORMATS = ("json_schema", "json_object", "prompt")
_OLLAMA_PORT = 11434
THINKING_OFF: Mapping[str, Any] = {
    "thinking": {"type": "disabled"},  # DeepSeek
    "enable_thinking": False,  # Qwen's Model Studio
    "reasoning_effort": "none",  # Ollama
    "chat_template_kwargs": {"enable_thinking": False},  # llama.cpp, vLLM
}


@dataclass(frozen=True)
class RequestForm:
    format: str = _FORMATS[0]
    cap_name: str = _CAP_NAMES[0]
    switches: frozenset[str] = frozenset()  # keys of THINKING_OFF
    refused_switches: frozenset[str] = frozenset()

    def options(self, schema: Mapping[str, Any] | None, extra_body: Mapping[str, Any]) -> dict[str, Any]:
        """The owner's `extra_body` has the last word: a cap or a switch in it takes the place of ours."""
        options: dict[str, Any] = {}
        if extra_body.keys().isdisjoint(_CAP_NAMES):
            options[self.cap_name] = _MAX_TOKENS
        if extra_body.keys().isdisjoint(THINKING_OFF):
            options |= {name: value for name, value in THINKING_OFF.items() if name in self.switches}
        if schema and self.format == "json_schema":
            described = {"name": "answer", "strict": True, "schema": schema}
            options["response_format"] = {"type": "json_schema", "json_schema": described}
        elif schema and self.format == "json_object":
            options["response_format"] = {"type": "json_object"}
        return options | dict(extra_body)

    def after_refusal(self, complaint: str, sent: Mapping[str, Any]) -> Self | None:
        """The form to try after a 400 or 422, or None if the form is not what is wrong."""
        named = {name for name in THINKING_OFF if re.search(rf"\b{name}\b", complaint)}
        switches = self.switches & sent.keys()
        if named & switches:
            return self._without(named & switches)
        if "enable_thinking" in named - self.refused_switches - self.switches:  # some Qwen models insist on it
            return replace(self, switches=self.switches | {"enable_thinking"})
        is_about_format = re.search(r"response.format|json.schema|json.object", complaint)
        if is_about_format and "response_format" in sent and self.format != _FORMATS[-1]:
            return replace(self, format=_FORMATS[_FORMATS.index(self.format) + 1])
        if "max_tokens" in complaint and "max_tokens" in sent and self.cap_name == "max_tokens":
            return replace(self, cap_name="max_completion_tokens")
        return self._without(switches) if switches else None

    def with_every_switch(self) -> Self:
        """For a server that was seen to think. Servers ignore the switches of others, or refuse them."""
        return replace(self, switches=frozenset(THINKING_OFF) - self.refused_switches)

    def _without(self, switches: set[str] | frozenset[str]) -> Self:
        return replace(self, switches=self.switches - switches, refused_switches=self.refused_switches | switches)


def first_form(base_url: str, model: str) -> RequestForm:
    """With the off switch of a known provider, since today's models think unless told not to, and refuse nothing."""
    address = urlsplit(base_url)
    domain = ".".join((address.hostname or "").split(".")[-2:])
    if address.port == _OLLAMA_PORT or domain == "ollama.com":
        switches = {"reasoning_effort"}
    elif domain == "aliyuncs.com":
        switches = {"enable_thinking"}
    elif domain == "deepseek.com" or "deepseek" in model.lower():
        switches = {"thinking"}
    elif "qwen" in model.lower():  # behind a relay, or on a server of one's own
        switches = {"enable_thinking", "chat_template_kwargs"}
    else:
        switches = set()
    return RequestForm(switches=frozenset(switches))
