"""Reading english-learning-coach's data folder. Its vocabulary and totals follow from its events, as ours do."""

import re
from collections.abc import Iterator
from typing import Any

from coach.text.decoding import decode_text, split_lines
from coach.transfer import limits
from coach.transfer.format import Files, Setting, Unreadable
from coach.transfer.formats.common import json_records
from coach.transfer.formats.common.event_records import read_event
from coach.transfer.formats.common.json_records import Record, has_keys
from coach.transfer.formats.common.text import opening_of
from coach.transfer.formats.common.values import BadValue, mapping, member, number, text
from coach.transfer.paths import name_of
from coach.transfer.sameness import second, unseen
from domain.bundle import Bundle, KeptRecord, Skipped
from domain.events import Event
from domain.levels import Band, Cefr
from domain.rounds import Checkpoint

CHECKPOINT = "coach checkpoint"
OWN_FILES = ("events.jsonl", "profile.json", "vocab.json", "checkpoints.json", "error-book.md")

_BLOCK = re.compile(r"^### Correction[ \t]+(\S(?:[^\n]*[^ \t\n])?)[ \t]*\n(.*?)(?=^### |\Z)", re.MULTILINE | re.DOTALL)
_ENTRY = re.compile(r"^- (?=Original:|Correction:|\[[\w -]*\])", re.MULTILINE)
_ERROR = re.compile(r"\[([\w -]*)\] ?(.*?) (?:->|→) (.*?)(?:\.(?: (.*))?)?", re.DOTALL)
_MOST_ASKED = 1000


def read(files: Files, setting: Setting) -> Bundle | None:
    bundle, kinds = Bundle(), dict(_kinds(files))
    if not kinds:
        return None
    for path, kind in kinds.items():
        try:
            if kind == "events":
                _add_events(bundle, json_records.lines(path, files[path]), setting)
            elif kind == "checkpoints":
                _add_checkpoints(bundle, path, mapping(json_records.document(files[path])), setting)
            elif kind == "profile":
                bundle.personal.settings |= _settings(mapping(json_records.document(files[path])))
        except BadValue as error:
            bundle.skipped.append(Skipped(path, str(error)))
    # The book repeats the log, so it counts only for what the log has lost.
    logged = {second(event.created_at) for event in bundle.events}
    for path in (path for path, kind in kinds.items() if kind == "book"):
        complaints = [] if logged else bundle.skipped
        retold = json_records.each(_corrections(path, files[path]), lambda one: read_event(one, setting), complaints)
        bundle.events += [event for event in retold if second(event.created_at) not in logged]
    if set(kinds.values()) == {"vocabulary"} and len(files) == 1:
        raise Unreadable("vocab.json 里只有用过的词，没有练习记录：请把它所在的整个文件夹压缩成 zip 再导入。")
    bundle.events.sort(key=lambda event: event.created_at)
    return bundle


def checkpoint_record(checkpoint: Checkpoint) -> Record:
    marks = {"score": checkpoint.right, "max": checkpoint.asked} if checkpoint.asked else {}
    return {
        "timestamp": json_records.timestamp(checkpoint.created_at),
        "cefr_estimate": Cefr.of_rank(checkpoint.estimate),
        "confidence": "medium",
        "basis": f"{checkpoint.right} of {checkpoint.asked} right in a quiz." if marks else "",
        **marks,
        "estimate_score": checkpoint.estimate,
    } | ({"writing_score": checkpoint.writing_score} if checkpoint.writing_score else {})


def read_checkpoint(record: Record, setting: Setting) -> Checkpoint | None:
    """Read a level checkpoint from its record. None if it names no level."""
    at = json_records.moment(record, "timestamp", setting)
    estimate = number(record.get("estimate_score"), 1, 6) or _rank(record.get("cefr_estimate"))
    asked = int(number(record.get("max"), 0, _MOST_ASKED) or 0)
    right, writing_score = int(number(record.get("score"), 0, asked) or 0), number(record.get("writing_score"), 0, 7)
    return Checkpoint(at, asked, right, estimate, writing_score) if estimate else None


def _kinds(files: Files) -> Iterator[tuple[str, str]]:
    for path, opening in json_records.json_files(files):
        is_log = name_of(path) == "events.jsonl"
        if has_keys(opening, "active_vocabulary_count") and '"lemmas"' in opening:
            yield path, "vocabulary"
        elif has_keys(opening, "checkpoints"):
            yield path, "checkpoints"
        elif has_keys(opening, "timestamp") and (is_log or has_keys(opening, "verdict")):
            yield path, "events"
        elif '"cefr_estimate"' in opening and (has_keys(opening, "history") or '"output_level"' in opening):
            yield path, "profile"
    for path in files:
        is_named = "error" in name_of(path).lower() or len(files) == 1
        if is_named and re.match(r"#\s*Error\s*Book", opening_of(files[path])):
            yield path, "book"


def _add_events(bundle: Bundle, placed: Iterator[tuple[str, Any]], setting: Setting) -> None:
    def identity(event: Event) -> tuple[object, ...]:
        return event.created_at, event.verdict.text

    def read_one(record: Record) -> Event:
        return read_event(record, setting)

    bundle.events += unseen(json_records.each(placed, read_one, bundle.skipped), bundle.events, identity)
    limits.check_rows(len(bundle.events))


def _add_checkpoints(bundle: Bundle, path: str, content: Record, setting: Setting) -> None:
    def add(record: Record) -> None:
        checkpoint = read_checkpoint(record, setting)
        if checkpoint:
            bundle.checkpoints.append(checkpoint)
        if checkpoint is None or checkpoint_record(checkpoint) != record:
            bundle.kept.append(KeptRecord(CHECKPOINT, json_records.moment(record, "timestamp", setting), record))

    json_records.each(json_records.numbered(path, content.get("checkpoints")), add, bundle.skipped)


def _settings(profile: Record) -> Record:
    level = mapping(profile.get("output_level"))
    found = {
        "band": member(Band, level.get("current")),
        "band_is_fixed": text(level.get("mode")) == "fixed",
        "estimate": _rank(mapping(profile.get("cefr_estimate")).get("level")),
    }
    return {name: value for name, value in found.items() if value}


def _rank(level: Any) -> float | None:
    """The middle of a span such as A2-B1."""
    ranks = [Cefr(name).rank for name in re.findall(r"[ABC][12]", text(level).upper())]
    return sum(ranks) / len(ranks) if ranks else None


def _corrections(path: str, content: bytes) -> Iterator[tuple[str, Record]]:
    limits.check_size(len(content), limits.current().text)
    for block in limits.limited(_BLOCK.finditer(_plain(content))):
        record: Record = {"timestamp": block[1], "verdict": "corrected", "errors": []}
        for entry in map(str.strip, _ENTRY.split(block[2])):
            label, _, rest = entry.partition(":")
            if label in ("Original", "Correction"):
                record["input" if label == "Original" else "correction"] = rest.strip()
            elif error := _ERROR.fullmatch(entry):
                record["errors"].append(dict(zip(("category", "span", "fix", "note"), error.groups(), strict=True)))
        yield f"{path} {block[1][:30]}", record


def _plain(content: bytes) -> str:
    return "\n".join([*split_lines(decode_text(content).replace("\xa0", " ")), ""])
