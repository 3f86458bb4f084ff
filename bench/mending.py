"""What the rewriter adds: a set's scores without it and with it, and the time that a rewrite takes.

    python -m bench.mending GOLD.jsonl SCORER [--rewrites FILE] [--out FILE]

SCORER is a Python file with `score(gold, output)`. A row of GOLD has "text", and may have "before". With --rewrites,
the local model's answers are kept in that file, so a run can resume, and a change to the filter needs no model.
"""

import argparse
import asyncio
import json
import runpy
import sys
import time
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median
from typing import Any

from bot.engines import load_assessor, local_model_loader
from bot.settings import Settings
from coach.assessment.asking import Unmetered
from coach.assessment.mender import Mender
from coach.assessment.worker import CheckWorker
from coach.checker.checker import CheckRequest
from coach.engines.model_loader import ModelLoader
from coach.engines.prompts import Job, Prompt, Sampling, Writer
from coach.practice.reasons import reason_for
from domain.findings import Strictness, Verdict

_NO_LIMIT_S = 3600


class Remembered:
    """The local model, loaded only for an answer that the file lacks."""

    def __init__(self, local: ModelLoader, file: Path | None) -> None:
        self._local, self._file = local, file
        self._answers = {row["asked"]: row["answer"] for row in _rows(file)} if file and file.exists() else {}
        self.seconds: list[float] = []

    @asynccontextmanager
    async def writer(self, job: Job, key: str = "") -> AsyncIterator[Writer]:
        yield self

    def read_ahead(self, job: Job, key: str, prompt: Prompt) -> None:
        pass

    async def write(self, prompt: Prompt, sampling: Sampling) -> AsyncGenerator[str, None]:
        asked = prompt.answer_start
        if asked not in self._answers:
            model = await self._local.get() or sys.exit("No local model: run `peilian setup`.")
            started = time.perf_counter()
            async with model.writer(Job.REWRITE) as writer:
                self._answers[asked] = "".join([piece async for piece in writer.write(prompt, sampling)])
            self.seconds.append(time.perf_counter() - started)
            if self._file:
                with self._file.open("a", encoding="utf-8") as file:
                    print(json.dumps({"asked": asked, "answer": self._answers[asked]}), file=file)
        yield self._answers[asked]


def _rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]


def _output(verdict: Verdict) -> dict[str, Any]:
    return {
        "input": verdict.text,
        "verdict": "corrected" if verdict.blocked else "pass",
        "correction": verdict.correction,
        "reason": reason_for(verdict) if verdict.blocked else None,
        "complete": verdict.complete,
    }


async def main(arguments: argparse.Namespace) -> None:
    sys.path.insert(0, str(arguments.scorer.parent))
    score, gold, settings = runpy.run_path(str(arguments.scorer))["score"], _rows(arguments.gold), Settings()
    assessor = load_assessor(settings)
    worker = CheckWorker(assessor)
    model = Remembered(local_model_loader(settings), arguments.rewrites)
    mender = Mender(worker, ModelLoader(lambda: model))

    async def mend(request: CheckRequest) -> Verdict:
        return (await mender.mend(request, await worker.check(request), Unmetered(None), _NO_LIMIT_S)).verdict

    requests = [CheckRequest(row["text"], Strictness.NATURAL, before=row.get("before", "")) for row in gold]
    alone = assessor.assess_all(requests)
    print("without the rewriter", score(gold, [_output(reading.verdict) for reading in alone]), flush=True)
    mended = [await mend(r) if one.to_rewrite else one.verdict for r, one in zip(requests, alone, strict=True)]
    print("with the rewriter   ", score(gold, list(map(_output, mended))), flush=True)
    if arguments.out:
        arguments.out.write_text(
            "".join(json.dumps(_output(one), ensure_ascii=False) + "\n" for one in mended), "utf-8"
        )
    print(f"{sum(bool(one.to_rewrite) for one in alone)} of {len(gold)} messages went to the rewriter")
    back = [await mend(CheckRequest(one.correction, Strictness.NATURAL)) for one in mended if one.correction]
    print(f"{sum(one.blocked for one in back)} of {len(back)} corrections were blocked when sent back")
    if timed := model.seconds[1:]:  # the first also reads the fixed part of the prompt
        print(f"a rewrite took {median(timed):.1f} s at the median of {len(timed)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("gold", type=Path)
    parser.add_argument("scorer", type=Path)
    parser.add_argument("--rewrites", type=Path)
    parser.add_argument("--out", type=Path)
    asyncio.run(main(parser.parse_args()))
