"""`peilian check`: one message a line in, one result a line out. Stores nothing."""

import asyncio
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from bot.engines import load_checker
from bot.settings import Settings
from bot.wiring import make_endpoint, system_clock
from coach.assessment.endpoint_check import Opinion, unmetered_opinions
from coach.assessment.worker import BATCH_CHARACTERS, CheckWorker
from coach.checker.checker import CheckRequest
from coach.engines.metered import Use
from coach.lexicon.bank import load_bank
from coach.lexicon.word_levels import WordLevels
from coach.text.decoding import decode_text, split_lines
from coach.transfer.formats.own_json.writer import event_record
from domain.errors import SetupError
from domain.events import Assessment
from domain.findings import Strictness


def check(settings: Settings, source: Path | None, strictness: Strictness, *, as_json: bool) -> None:
    messages = split_lines(decode_text(_read(source)))
    worker = CheckWorker(load_checker(settings), WordLevels(load_bank().levels()))
    endpoint = make_endpoint(settings) if Use.CHECK in settings.endpoint_uses else None
    opinions = asyncio.run(unmetered_opinions(endpoint, messages)) if endpoint else [Opinion()] * len(messages)
    requests = [
        CheckRequest(message, strictness, outside=opinion.findings, outside_natural=opinion.natural)
        for message, opinion in zip(messages, opinions, strict=True)
    ]
    for batch in _batches(requests):
        for assessment in worker.assess_all(batch):
            record = event_record(assessment, system_clock())
            print(json.dumps(record, ensure_ascii=False, separators=(",", ":")) if as_json else _line(assessment))


def _read(source: Path | None) -> bytes:
    if source is None or str(source) == "-":
        return sys.stdin.buffer.read()
    try:
        return source.read_bytes()
    except OSError as error:
        raise SetupError(f"读不了 {source}（{error.strerror}）：请检查文件路径。") from error


def _batches(requests: list[CheckRequest]) -> Iterator[list[CheckRequest]]:
    batch, size = [], 0
    for request in requests:
        batch.append(request)
        size += len(request.text)
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    yield batch


def _line(assessment: Assessment) -> str:
    verdict = assessment.verdict
    if not verdict.blocked:
        return f"pass\t{verdict.text}"
    reasons = "；".join(dict.fromkeys(finding.reason for finding in verdict.findings))
    return "\t".join(filter(None, ["corrected", verdict.correction, f"{reasons}。", verdict.natural_version]))
