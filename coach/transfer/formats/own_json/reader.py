"""Reading our own JSON. `mistakes` is not read, since `sightings` gives it."""

from collections.abc import Callable
from datetime import datetime
from typing import TypeVar

from coach.assessment.cefr import Sample
from coach.speaking.records import session_from
from coach.transfer import limits
from coach.transfer.format import Files, Setting, Unreadable
from coach.transfer.formats.coach_folder.reader import read_checkpoint
from coach.transfer.formats.common import json_records
from coach.transfer.formats.common.event_records import read_event
from coach.transfer.formats.common.json_records import Record
from coach.transfer.formats.common.values import BadValue, mapping, number, text, texts
from coach.transfer.formats.own_json.personal import (
    read_exercise,
    read_fact,
    read_kept,
    read_learner,
    read_sighting,
    read_word_mark,
)
from coach.transfer.formats.own_json.study import read_attempt, read_card, read_review
from coach.transfer.formats.own_json.writer import FORMAT_VERSION
from coach.transfer.pipeline.merging import merged
from domain.bundle import Bundle, Skipped
from domain.conversation import Exchange
from domain.levels import Cefr
from domain.speaking import SpeakingSession
from store.codec import decode, to_json

T = TypeVar("T")

_MOST_FACTS = 100


def read(files: Files, setting: Setting) -> Bundle | None:
    ours = (path for path, _ in json_records.json_files(files, ours=True))
    found = [_file(path, files[path], setting, is_alone=len(files) == 1) for path in ours]
    return found[0] if len(found) == 1 else merged(found) if found else None


def _file(path: str, content: bytes, setting: Setting, *, is_alone: bool) -> Bundle:
    try:
        whole = mapping(json_records.document(content))
        if (number(whole.get("format_version"), 0, 1e9) or 0) > FORMAT_VERSION:
            raise BadValue("它来自更新版本的陪练，要先升级陪练")
    except BadValue as error:
        if is_alone:
            raise Unreadable(f"这份 JSON 读不了：{error}。可以重新导出一份再试。") from error
        return Bundle(skipped=[Skipped(path, str(error))])
    skipped: list[Skipped] = []

    def section(key: str, read_one: Callable[[Record, Setting], T], most: int | None = None) -> list[T]:
        placed = json_records.numbered(f"{path} {key}", whole.get(key), most)
        return json_records.each(placed, lambda record: read_one(record, setting), skipped)

    personal = read_learner(mapping(whole.get("learner")), setting)
    personal.conversation = section(
        "conversation", lambda one, _: Exchange(text(one.get("said")), text(one.get("reply")))
    )
    personal.facts = section("facts", read_fact, _MOST_FACTS)
    personal.word_marks = dict(section("word_marks", read_word_mark))
    personal.disputed_edits = [edit for edit in texts(whole.get("disputed_edits")) if len(edit) < 600]
    personal.writing_samples = section("writing_samples", _writing_sample)
    personal.exercises = section("exercises", read_exercise)
    personal.voice_notes = section("voice_notes", lambda record, _: record)
    return Bundle(
        cards=section("cards", read_card),
        reviews=section("reviews", read_review, limits.current().reviews),
        events=section("events", read_event),
        sightings=section("sightings", read_sighting, limits.current().reviews),
        sessions=section("sessions", _session),
        attempts=section("attempts", read_attempt),
        checkpoints=list(filter(None, section("checkpoints", read_checkpoint))),
        kept=section("kept_records", read_kept),
        personal=personal,
        skipped=skipped,
    )


def _session(record: Record, _setting: Setting) -> SpeakingSession:
    try:
        return session_from(record)
    except ValueError as error:
        raise BadValue("口语记录的日期或分数不对") from error


def _writing_sample(record: Record, setting: Setting) -> tuple[datetime, Record]:
    sample = decode(Sample, record)
    counts = (sample.letters, sample.misspellings, *sample.levels)
    if len(sample.levels) != len(sample.words) or min(counts) < 0 or max(sample.levels, default=0) > len(Cefr):
        raise BadValue("words 和 levels 对不上")
    if not 0 <= (sample.doubt or 0) <= 1:
        raise BadValue("doubt 的值不对")
    return json_records.moment(record, "timestamp", setting), to_json(sample)
