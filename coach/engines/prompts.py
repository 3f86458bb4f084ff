"""What a language model is asked, and what any model that runs locally offers."""

from collections.abc import AsyncGenerator, Collection, Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import cycle
from typing import Protocol


class Job(StrEnum):
    """Each has slots of its own in the local model, so that one job's prompts never push out another's."""

    CHAT = "chat"
    REWRITE = "rewrite"
    TRANSLATE = "translate"


class LocalModelError(Exception):
    """The local model could not answer. The message holds nothing of the prompt."""


@dataclass(frozen=True)
class Prompt:
    """The local model reads only what differs from an earlier prompt's start, so put what varies last."""

    system: str
    turns: tuple[str, ...]  # they alternate, and the user has the first and the last
    answer_start: str = ""  # the local model goes on from these words; an endpoint does not see them

    def messages(self) -> list[dict[str, str]]:
        turns = [{"role": role, "content": text} for role, text in zip(cycle(("user", "assistant")), self.turns)]
        return [{"role": "system", "content": self.system}, *turns]


@dataclass(frozen=True)
class Sampling:
    """How the local model writes."""

    max_tokens: int
    stop: tuple[str, ...] = ()  # the text ends before the first of these
    grammar: str = ""  # GBNF
    banned: Collection[str] = ()  # the first token of each is never chosen
    favoured: Mapping[str, float] = field(default_factory=dict)  # the first token of each gains so many logits
    temperature: float = 0.0
    seed: int = 0


class Writer(Protocol):
    """One slot of the local model, held for as many generations as its holder needs."""

    def write(self, prompt: Prompt, sampling: Sampling) -> AsyncGenerator[str, None]:
        """The text after `answer_start`, piece by piece. Closing the generator stops the model."""


class TextModel(Protocol):
    def writer(self, job: Job, key: str = "") -> AbstractAsyncContextManager[Writer]:
        """Waits for a slot. Prompts that share a start should share a `key`, which leads them to the same one."""

    def read_ahead(self, job: Job, key: str, prompt: Prompt) -> None:
        """While the model is idle, read all of `prompt` but its last turn, so that only that is left to read.

        With no `key` it is the fixed start of a job's prompts, and is taken up again after any interruption.
        """
