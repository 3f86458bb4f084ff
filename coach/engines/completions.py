"""One answer from a language model: the endpoint if it is set for the job, else the local model."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import aclosing
from dataclasses import dataclass
from typing import TypeVar

from coach.engines.metered import MeteredEndpoint, Use
from coach.engines.model_loader import ModelLoader
from coach.engines.prompts import Job, LocalModelError, Prompt, Sampling
from coach.turn import Turn

T = TypeVar("T")
log = logging.getLogger(__name__)

_USES = {Job.CHAT: Use.CHAT, Job.REWRITE: Use.CHECK, Job.TRANSLATE: Use.CHAT}


@dataclass(frozen=True)
class Completion:
    """What to ask for."""

    job: Job
    prompt: Prompt
    sampling: Sampling
    limit_s: float = 30.0  # for the local model, its queue included; the endpoint has the turn's patience


class Completions:
    def __init__(self, endpoint: MeteredEndpoint, local: ModelLoader) -> None:
        self._endpoint = endpoint
        self.local = local

    async def ask(self, turn: Turn, completion: Completion, read: Callable[[str], T]) -> T | None:
        """What `read` makes of the first usable answer, or None. `read` raises ValueError for one that is not."""
        if (value := await self.ask_endpoint(turn, completion, read)) is not None:
            return value
        text = await complete_locally(self.local, completion)
        try:
            return None if text is None else read(text)
        except ValueError:
            return None

    async def read_ahead(self, completion: Completion) -> None:
        """If the job falls to the local model, has it read all but the prompt's last turn."""
        if _USES[completion.job] not in self._endpoint.uses and (model := await self.local.get()):
            model.read_ahead(completion.job, "", completion.prompt)

    async def ask_endpoint(self, turn: Turn, completion: Completion, read: Callable[[str], T]) -> T | None:
        return await self._endpoint.ask(turn, _USES[completion.job], completion.prompt.messages(), read)


async def complete_locally(local: ModelLoader, completion: Completion) -> str | None:
    """The answer, `answer_start` included. None if the model is absent, still downloading, or out of time."""
    try:
        async with asyncio.timeout(completion.limit_s):
            if (model := await local.get()) is None:
                return None
            async with (
                model.writer(completion.job) as writer,
                aclosing(writer.write(completion.prompt, completion.sampling)) as pieces,
            ):
                return (completion.prompt.answer_start + "".join([piece async for piece in pieces])).strip()
    except (TimeoutError, LocalModelError) as error:
        log.warning("本地模型没有给出回答（%s，%s）", completion.job, str(error) or "超时")
        return None
