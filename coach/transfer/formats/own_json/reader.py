"""Reading our own JSON. `mistakes` is not read, since `sightings` gives it."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, time
from typing import TypeVar
from zoneinfo import available_timezones

from coach.assessment.cefr import Sample
from coach.conversation.facts import LONGEST_FACT
from coach.scheduling.study_day import study_day
from coach.speaking.records import session_from
from coach.transfer import limits, records
from coach.transfer.format import Files, Setting, Unreadable
from coach.transfer.formats.coach_folder.reader import read_checkpoint
from coach.transfer.formats.common.event_records import read_event
from coach.transfer.formats.own_json.study import read_attempt, read_card, read_id, read_review
from coach.transfer.formats.own_json.writer import FORMAT_VERSION
from coach.transfer.pipeline.merging import merged
from coach.transfer.records import Broken, Record, mapping, member, number, text
from domain.bundle import Bundle, KeptRecord, Personal, Skipped
from domain.cards import SchedulerName
from domain.conversation import Exchange, Fact, FactKind
from domain.exercises import ExerciseKind, ExerciseResult
from domain.findings import Strictness
from domain.levels import Band, Cefr
from domain.mistakes import Evidence, Origin, Sighting
from domain.reminders import Reminder
from domain.speaking import CoachStyle, SpeakingPreferences, SpeakingSession
from domain.voice import VoiceReplies
from store.codec import decode, to_json

T = TypeVar("T")

_MOST_FACTS = 100
_LONGEST_KEY = 200
_MOMENTS = {"created_at": "created", "band_held_since": "level_held_since", "band_raised_at": "level_raised_at"}


def read(files: Files, setting: Setting) -> Bundle | None:
    ours = (path for path, _ in records.json_files(files, ours=True))
    found = [_file(path, files[path], setting, is_alone=len(files) == 1) for path in ours]
    return found[0] if len(found) == 1 else merged(found) if found else None


def _file(path: str, content: bytes, setting: Setting, *, is_alone: bool) -> Bundle:
    try:
        whole = mapping(records.document(content))
        if (number(whole.get("format_version"), 0, 1e9) or 0) > FORMAT_VERSION:
            raise Broken("它来自更新版本的陪练，要先升级陪练")
    except Broken as error:
        if is_alone:
            raise Unreadable(f"这份 JSON 读不了：{error}。可以重新导出一份再试。") from error
        return Bundle(skipped=[Skipped(path, str(error))])
    skipped: list[Skipped] = []

    def section(key: str, read_one: Callable[[Record, Setting], T], most: int = limits.MOST_ROWS) -> list[T]:
        placed = records.numbered(f"{path} {key}", whole.get(key), most)
        return records.each(placed, lambda record: read_one(record, setting), skipped)

    personal = _personal(mapping(whole.get("learner")), setting)
    personal.conversation = section(
        "conversation", lambda one, _: Exchange(text(one.get("said")), text(one.get("reply")))
    )
    personal.facts = section("facts", _fact, _MOST_FACTS)
    personal.disputed_edits = [edit for edit in records.texts(whole.get("disputed_edits")) if len(edit) < 600]
    personal.writing_samples = section("writing_samples", _writing_sample)
    personal.exercises = section("exercises", _exercise)
    personal.voice_notes = section("voice_notes", lambda record, _: record)
    return Bundle(
        cards=section("cards", read_card),
        reviews=section("reviews", read_review, limits.MOST_REVIEWS),
        events=section("events", read_event),
        sightings=section("sightings", _sighting, limits.MOST_REVIEWS),
        sessions=section("sessions", _session),
        attempts=section("attempts", read_attempt),
        checkpoints=list(filter(None, section("checkpoints", read_checkpoint))),
        kept=section("kept_records", _kept),
        personal=personal,
        skipped=skipped,
    )


def _personal(learner: Record, setting: Setting) -> Personal:
    """A setting that cannot be read stays as it is."""
    if not learner:
        return Personal()
    zone, new_per_day = text(learner.get("timezone")), number(learner.get("new_per_day"), 1, 1000)
    settings: Record = {
        "timezone": zone if zone in available_timezones() else None,
        "strictness": member(Strictness, learner.get("strictness_profile")),
        "band": member(Band, learner.get("output_level")),
        "band_is_fixed": {"fixed": True, "adaptive": False}.get(text(learner.get("level_mode"))),
        "band_floor": member(Band, learner.get("level_floor")),
        "estimate": number(learner.get("estimate_score"), 1, 6),
        "topic": text(learner.get("topic"))[:_LONGEST_KEY] or None,
        "scheduler": member(SchedulerName, learner.get("scheduler")),
        "new_per_day": new_per_day and int(new_per_day),
        "target_exam": text(learner.get("target_exam"))[:_LONGEST_KEY] or None,
        "reviews_by_ear": by_ear if isinstance(by_ear := learner.get("reviews_by_ear"), bool) else None,
    }
    for name, key in _MOMENTS.items():
        with suppress(Broken):
            settings[name] = min(records.moment(learner, key, setting), setting.now)
    speaking = mapping(learner.get("speaking"))
    style = member(CoachStyle, speaking.get("style"))
    return Personal(
        {name: value for name, value in settings.items() if value is not None},
        _reminder(learner, setting),
        member(VoiceReplies, learner.get("voice_replies")),
        SpeakingPreferences(style, text(speaking.get("topics"))[:500], speaking.get("in_english") is True)
        if style
        else None,
    )


def _reminder(learner: Record, setting: Setting) -> Reminder | None:
    try:
        chosen = learner["reminder"]
        return Reminder(setting.learner.id, time.fromisoformat(text(chosen)[:5]) if chosen else None)
    except (KeyError, ValueError):
        return None


def _session(record: Record, _setting: Setting) -> SpeakingSession:
    try:
        return session_from(record)
    except ValueError as error:
        raise Broken("口语记录的日期或分数不对") from error


def _sighting(record: Record, setting: Setting) -> Sighting:
    pattern, evidence = text(record.get("pattern")), member(Evidence, record.get("evidence"))
    if not (0 < len(pattern) <= _LONGEST_KEY and evidence):
        raise Broken("pattern 或 evidence 不对")
    at, box = records.moment(record, "timestamp", setting), number(record.get("box"), 1, 5)
    day = records.day(record, "date") or study_day(at, setting.learner.timezone)
    return Sighting(
        pattern,
        evidence,
        member(Origin, record.get("origin")) or Origin.IMPORT,
        text(record.get("session"))[:_LONGEST_KEY] or day.isoformat(),
        at,
        day,
        wrong=text(record.get("wrong")),
        right=text(record.get("right")),
        reason=text(record.get("reason")),
        title=text(record.get("title")),
        ref=read_id(record.get("review_id")),
        box=int(box) if box else None,
        due=records.day(record, "due"),
    )


def _writing_sample(record: Record, setting: Setting) -> tuple[datetime, Record]:
    sample = decode(Sample, record)
    counts = (sample.letters, sample.misspellings, *sample.levels)
    if len(sample.levels) != len(sample.words) or min(counts) < 0 or max(sample.levels, default=0) > len(Cefr):
        raise Broken("words 和 levels 对不上")
    return records.moment(record, "timestamp", setting), to_json(sample)


def _fact(record: Record, setting: Setting) -> Fact:
    kind, said = member(FactKind, record.get("kind")), text(record.get("text"))
    if kind is None or not 0 < len(said) <= LONGEST_FACT:
        raise Broken("kind 或 text 不对")
    return Fact(kind, said, records.moment(record, "timestamp", setting))


def _exercise(record: Record, setting: Setting) -> ExerciseResult:
    kind, score = member(ExerciseKind, record.get("kind")), number(record.get("score"), 0, 100)
    if kind is None or score is None:
        raise Broken("kind 或 score 不对")
    at = records.moment(record, "timestamp", setting)
    day = records.day(record, "date") or study_day(at, setting.learner.timezone)
    return ExerciseResult(kind, at, day, text(record.get("sentence"))[:_LONGEST_KEY], round(score))


def _kept(record: Record, setting: Setting) -> KeptRecord:
    if not (fields := mapping(record.get("record"))):
        raise Broken("缺少 record")
    return KeptRecord(text(record.get("kind")), records.moment(record, "timestamp", setting), fields)
