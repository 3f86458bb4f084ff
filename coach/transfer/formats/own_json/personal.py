"""Converts a learner's settings, mistakes and exercises to and from our JSON."""

from datetime import datetime, time
from typing import Annotated, Literal
from zoneinfo import available_timezones

from pydantic import AfterValidator, Field, PlainSerializer

from coach.conversation.facts import LONGEST_FACT
from coach.scheduling.schedulers.fsrs import usable_weights
from coach.scheduling.study_day import study_day
from coach.transfer.format import Setting
from coach.transfer.formats.common.json_records import Record
from coach.transfer.formats.common.values import BadValue
from coach.transfer.formats.own_json.shape import (
    LENIENT,
    LONGEST_KEY,
    WHOLE,
    Day,
    ExactMoment,
    Flag,
    Id,
    Key,
    Moment,
    Shape,
    Text,
    spelt,
)
from domain.books import BookPlan
from domain.bundle import KeptRecord, Personal
from domain.cards import SchedulerName
from domain.conversation import Fact, FactKind
from domain.exams import EXAMS
from domain.exercises import ExerciseKind, ExerciseResult
from domain.findings import Strictness
from domain.learner import Learner
from domain.levels import Band
from domain.mistakes import CHECKED_HERE, Evidence, Origin, Sighting
from domain.reminders import Reminder
from domain.speaking import CoachStyle, SpeakingPreferences
from domain.voice import VoiceReplies

Zone = Annotated[Text, AfterValidator(lambda name: name if name in available_timezones() else None)]
OptionalMoment = Annotated[Moment | None, LENIENT]


class _Settings(Shape):
    """The fields of `Learner` that an import sets. One that cannot be read stays as it is."""

    created_at: OptionalMoment = Field(None, alias="created")
    timezone: Zone | None = None
    strictness: Annotated[Strictness | None, spelt(Strictness)] = Field(None, alias="strictness_profile")
    band: Annotated[Band | None, spelt(Band)] = Field(None, alias="output_level")
    band_held_since: OptionalMoment = Field(None, alias="level_held_since")
    band_raised_at: OptionalMoment = Field(None, alias="level_raised_at")
    band_floor: Annotated[Band | None, spelt(Band)] = Field(None, alias="level_floor")
    estimate: Annotated[float | None, Field(ge=1, le=6), LENIENT] = Field(None, alias="estimate_score")
    topic: Key | None = None
    scheduler: Annotated[SchedulerName | None, spelt(SchedulerName)] = None
    new_per_day: Annotated[int | None, Field(ge=1, le=1000), WHOLE, LENIENT] = None
    desired_retention: Annotated[float | None, Field(ge=0.7, le=0.99), LENIENT] = None
    fsrs_weights: Annotated[tuple[float, ...] | None, AfterValidator(usable_weights), LENIENT] = None
    target_exam: Key | None = None
    reviews_by_ear: Annotated[bool | None, Field(strict=True), LENIENT] = None


class _Speaking(Shape):
    style: Annotated[CoachStyle, spelt(CoachStyle)]
    topics: Annotated[Text, AfterValidator(lambda text: text[:500])] = ""
    in_english: Flag = False


class _Book(Shape):
    book: Annotated[Key | None, AfterValidator(lambda key: key if key in EXAMS else None)] = Field(None, alias="exam")
    per_day: Annotated[int, Field(ge=1, le=1000), WHOLE] = BookPlan.per_day
    exam_date: Day = None
    vocabulary: Annotated[int | None, Field(ge=0, le=100_000), WHOLE, LENIENT] = None
    known_rank: Annotated[int, Field(ge=0, le=100_000), WHOLE] = 0


class _WordMark(Shape):
    key: Key = Field(alias="word", min_length=1)
    is_known: Flag = Field(alias="known")


class _Preferences(Shape):
    """What stands beside the settings under `learner`, and is kept elsewhere or in another form."""

    level_mode: Annotated[Literal["fixed", "adaptive"] | None, LENIENT] = None
    reminder: Annotated[time | Literal[False] | None, LENIENT, PlainSerializer(lambda at: at and f"{at:%H:%M}")] = False
    voice_replies: Annotated[VoiceReplies | None, spelt(VoiceReplies)] = None
    speaking: Annotated[_Speaking | None, LENIENT] = None
    book: Annotated[_Book | None, LENIENT] = None


class _Sighting(Shape):
    pattern: Text
    evidence: Annotated[Evidence, spelt(Evidence)]
    origin: Annotated[Origin, spelt(Origin), LENIENT] = Origin.IMPORT
    session: Key = ""
    at: ExactMoment = Field(alias="timestamp")
    day: Day = Field(None, alias="date")
    wrong: Text = ""
    right: Text = ""
    reason: Text = ""
    title: Text = ""
    ref: Id = Field(0, alias="review_id")
    box: Annotated[int | None, Field(ge=1, le=5), WHOLE, LENIENT] = None
    due: Day = None
    complete: Annotated[bool | None, Field(strict=True), LENIENT] = None


class _Exercise(Shape):
    kind: Annotated[ExerciseKind, spelt(ExerciseKind)]
    at: ExactMoment = Field(alias="timestamp")
    day: Day = Field(None, alias="date")
    sentence: Key = ""
    score: Annotated[int, Field(ge=0, le=100), WHOLE]


class _Fact(Shape):
    kind: Annotated[FactKind, spelt(FactKind)]
    text: Text
    said_at: Moment = Field(alias="timestamp")


class _Kept(Shape):
    kind: Text = ""
    at: Moment = Field(alias="timestamp")
    fields: Record = Field(alias="record", min_length=1)


def learner_record(learner: Learner, personal: Personal) -> Record:
    preferences = _Preferences.write(
        personal,
        level_mode="fixed" if learner.band_is_fixed else "adaptive",
        reminder=personal.reminder and personal.reminder.local_time,
        speaking=personal.speaking and _Speaking.model_construct(**vars(personal.speaking)),
        book=personal.book and _Book.model_construct(**vars(personal.book)),
    )
    return {"id": learner.id} | _Settings.write(learner) | preferences


def read_learner(record: Record, setting: Setting) -> Personal:
    said, chosen = vars(_Settings.read(record, setting)), _Preferences.read(record, setting)
    settings = {
        name: min(value, setting.now) if isinstance(value, datetime) else value
        for name, value in said.items()
        if value not in (None, "")
    }
    if chosen.level_mode:
        settings["band_is_fixed"] = chosen.level_mode == "fixed"
    reminder = None if chosen.reminder is False else Reminder(setting.learner.id, chosen.reminder)
    speaking = SpeakingPreferences(**vars(chosen.speaking)) if chosen.speaking else None
    return Personal(
        settings, reminder, chosen.voice_replies, speaking, book=BookPlan(**vars(chosen.book)) if chosen.book else None
    )


def sighting_record(sighting: Sighting) -> Record:
    return _Sighting.write(sighting, ref=sighting.ref if sighting.origin is Origin.REVIEW else None)


def read_sighting(record: Record, setting: Setting) -> Sighting:
    said = _Sighting.read(record, setting)
    if not 0 < len(said.pattern) <= LONGEST_KEY:
        raise BadValue("pattern 的值不对")
    day = said.day or study_day(said.at, setting.learner.timezone)
    fields: Record = vars(said) | {"day": day, "session": said.session or day.isoformat(), "ref": said.ref or None}
    if said.complete is None and not (said.right and said.origin in CHECKED_HERE):
        fields["complete"] = True
    return Sighting(**fields)


def exercise_record(result: ExerciseResult) -> Record:
    return _Exercise.write(result)


def read_exercise(record: Record, setting: Setting) -> ExerciseResult:
    said = _Exercise.read(record, setting)
    fields: Record = vars(said) | {"day": said.day or study_day(said.at, setting.learner.timezone)}
    return ExerciseResult(**fields)


def fact_record(fact: Fact) -> Record:
    return _Fact.write(fact)


def read_fact(record: Record, setting: Setting) -> Fact:
    fact = Fact(**vars(_Fact.read(record, setting)))
    if not 0 < len(fact.text) <= LONGEST_FACT:
        raise BadValue("text 的值不对")
    return fact


def word_mark_record(key: str, is_known: bool) -> Record:
    return _WordMark.write(None, key=key, is_known=is_known)


def read_word_mark(record: Record, setting: Setting) -> tuple[str, bool]:
    mark = _WordMark.read(record, setting)
    return mark.key, mark.is_known


def kept_record(kept: KeptRecord) -> Record:
    return _Kept.write(kept)


def read_kept(record: Record, setting: Setting) -> KeptRecord:
    return KeptRecord(**vars(_Kept.read(record, setting)))
