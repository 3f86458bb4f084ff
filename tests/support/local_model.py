"""A local model that says what a test tells it to."""

import asyncio
import re
from collections import defaultdict
from contextlib import asynccontextmanager

from coach.engines.prompts import LocalModelError


class ScriptedModel:
    """`script[job]` lists that job's next answers, each a text or a function of the prompt. With none left, it fails.

    An answer is what follows the prompt's `answer_start`. Stop strings apply; grammars and bans are only recorded.
    """

    def __init__(self, **answers):
        self.script = defaultdict(list, {job: list(texts) for job, texts in answers.items()})
        self.asked = []  # (job, prompt, sampling)
        self.read = []  # (key, prompt), ahead of time
        self.written = ""
        self.pause_s = 0

    def prompts(self, job):
        return [prompt for asked, prompt, _ in self.asked if asked == job]

    def read_ahead(self, job, key, prompt):
        self.read.append((key, prompt))

    @asynccontextmanager
    async def writer(self, job, key=""):
        yield _Writer(self, job)


class _Writer:
    def __init__(self, model, job):
        self._model, self._job = model, job

    async def write(self, prompt, sampling):
        model = self._model
        model.asked.append((self._job, prompt, sampling))
        if not model.script[self._job]:
            raise LocalModelError("the script has no answer")
        answer = model.script[self._job].pop(0)
        text = answer(prompt) if callable(answer) else answer
        for stop in sampling.stop:
            text = text.partition(stop)[0]
        for piece in re.findall(r" ?[^\W\d]+|.", text, re.DOTALL):
            await asyncio.sleep(model.pause_s)
            model.written += piece
            yield piece
