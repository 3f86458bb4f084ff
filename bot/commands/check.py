"""`peilian check`: one message a line in, one result a line out. Stores nothing."""

import asyncio
import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from bot.engines import load_assessor, local_model_loader
from bot.settings import Settings
from bot.wiring import make_endpoint, system_clock
from coach.assessment.asking import Ask, Unmetered
from coach.assessment.endpoint_check import Opinion, endpoint_opinion
from coach.assessment.mender import Mender
from coach.assessment.worker import BATCH_CHARACTERS, CheckWorker
from coach.checker.checker import CheckRequest
from coach.engines.metered import Use
from coach.practice.reasons import reason_for
from coach.text.decoding import decode_text, split_lines
from coach.transfer.formats.own_json.writer import event_record
from domain.errors import SetupError
from domain.events import Assessment
from domain.findings import Strictness

_REWRITE_LIMIT_S = 90.0  # nobody waits for one line, and the first rewrite also loads the model


def check(settings: Settings, source: Path | None, strictness: Strictness, *, as_json: bool) -> None:
    messages = split_lines(decode_text(_read(source)))
    asyncio.run(_check(settings, messages, strictness, _json if as_json else _line))


async def _check(
    settings: Settings, messages: list[str], strictness: Strictness, shown: Callable[[Assessment], str]
) -> None:
    assessor = load_assessor(settings)
    endpoint = make_endpoint(settings) if Use.CHECK in settings.endpoint_uses else None
    local_model = local_model_loader(settings)
    if local_model.is_downloading and not endpoint:
        print("还没有下载聊天模型，难改的句子会标为没改全：运行 peilian setup 可以下载。", file=sys.stderr)
    mender, ask = Mender(CheckWorker(assessor), local_model, settings.endpoint_uses), Unmetered(endpoint)
    try:
        for batch in _batches(messages):
            requests = [await _request(message, strictness, ask) for message in batch]
            for request, reading in zip(requests, assessor.assess_all(requests), strict=True):
                print(shown(await mender.mend(request, reading, ask, _REWRITE_LIMIT_S)))
    finally:
        if endpoint:
            await endpoint.close()


async def _request(message: str, strictness: Strictness, ask: Ask) -> CheckRequest:
    opinion = await endpoint_opinion(ask, message) if message.strip() else Opinion()
    return CheckRequest(message, strictness, outside=opinion.findings, outside_natural=opinion.natural)


def _read(source: Path | None) -> bytes:
    if source is None or str(source) == "-":
        return sys.stdin.buffer.read()
    try:
        return source.read_bytes()
    except OSError as error:
        raise SetupError(f"读不了 {source}（{error.strerror}）：请检查文件路径。") from error


def _batches(messages: list[str]) -> Iterator[list[str]]:
    batch, size = [], 0
    for message in messages:
        batch.append(message)
        size += len(message)
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    yield batch


def _json(assessment: Assessment) -> str:
    return json.dumps(event_record(assessment, system_clock()), ensure_ascii=False, separators=(",", ":"))


def _line(assessment: Assessment) -> str:
    verdict = assessment.verdict
    if not verdict.blocked:
        return f"pass\t{verdict.text}"
    return "\t".join(filter(None, ["corrected", verdict.correction, reason_for(verdict), verdict.natural_version]))
