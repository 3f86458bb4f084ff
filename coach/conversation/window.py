"""How much of a conversation the local model reads.

Reading costs nearly half of what writing does, so a prompt grows by appending while the model still has it cached, and
begins again with only the last turns when it has not.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from cachetools import LRUCache

from domain.conversation import Exchange, ReplyRequest

_CACHED_BYTES = 28_000  # of prompts, in llama.cpp's cache and slots
_INSTRUCTION_BYTES = 1250
_MESSAGE_BYTES = 480  # about 80 words
_TURN_BYTES = 50  # what the template adds to an exchange, as if it were text
_COLD_BYTES, _KEPT_BYTES, _MOST_BYTES = 500, 1000, 2600


@dataclass(frozen=True)
class Window:
    before: tuple[Exchange, ...]  # what the model does not read
    exchanges: tuple[Exchange, ...]
    facts: tuple[str, ...]


@dataclass(frozen=True)
class _Start:
    after: Exchange | None  # the last exchange that is left out
    facts: tuple[str, ...]  # as they stood then: a newer one is in the turns, and would change the prompt's start
    setting: tuple[str | None, str]  # the topic and the band, on which that start also depends
    prompt_bytes: int


class Windows:
    def __init__(self) -> None:
        self._starts: LRUCache[str, _Start] = LRUCache(_CACHED_BYTES, lambda start: start.prompt_bytes)

    def of(self, request: ReplyRequest) -> Window:
        history, facts = request.history, request.facts
        first = self._cached_start(request)
        if first is None:
            first = _last_within(history, _COLD_BYTES)
        elif _size(history[first:]) > _MOST_BYTES:
            first = _last_within(history, _KEPT_BYTES)
        else:
            facts = self._starts[request.chat].facts
        after, size = history[first - 1] if first else None, _INSTRUCTION_BYTES + _size(history[first:])
        self._starts[request.chat] = _Start(after, facts, (request.topic, request.band), size)
        return Window(history[:first], history[first:], facts)

    def _cached_start(self, request: ReplyRequest) -> int | None:
        start = self._starts.get(request.chat)
        if start is None or start.setting != (request.topic, request.band) or set(start.facts) - set(request.facts):
            return None
        if start.after is None:
            return 0
        return request.history.index(start.after) + 1 if start.after in request.history[:-1] else None


def one_line(text: str) -> str:
    """Of a long text, both ends."""
    data = " ".join(re.sub(r"[\x00-\x1f]", " ", text).split()).encode(errors="ignore")
    if len(data) > _MESSAGE_BYTES:
        third = _MESSAGE_BYTES // 3
        data = data[:third].rsplit(b" ", 1)[0] + b" ... " + data[-2 * third :].split(b" ", 1)[-1]
    return data.decode(errors="ignore")


def _last_within(history: Sequence[Exchange], most_bytes: int) -> int:
    """Where the newest exchanges that fit begin. The last one always does."""
    return next((at for at in range(len(history)) if _size(history[at:]) <= most_bytes), max(len(history) - 1, 0))


def _size(exchanges: Sequence[Exchange]) -> int:
    return sum(
        min(len(one.said.encode(errors="ignore")), _MESSAGE_BYTES) + min(len(one.reply), _MESSAGE_BYTES) + _TURN_BYTES
        for one in exchanges
    )
