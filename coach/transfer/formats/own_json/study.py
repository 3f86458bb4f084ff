"""Converts cards and their history to and from our JSON."""

from typing import Annotated, Any

from pydantic import Field, model_validator

from coach.scheduling.study_day import study_day
from coach.transfer.format import Setting
from coach.transfer.formats.common.json_records import Record
from coach.transfer.formats.common.progress import IMPORTED, Memory, progress_from
from coach.transfer.formats.common.values import BadValue
from coach.transfer.formats.own_json.shape import (
    LENIENT,
    WHOLE,
    Count,
    Day,
    Flag,
    Id,
    Moment,
    OptionalText,
    Shape,
    Text,
    Texts,
    spelt,
)
from domain.cards import Card, CardCategory, CardType, Item, Progress, Rating, SchedulerName
from domain.levels import Cefr
from domain.reviews import Review
from domain.rounds import Attempt, Checkpoint, RoundKind

Level = Annotated[Cefr | None, spelt(Cefr)]


class _Item(Shape):
    """Only `english` is required, so that a script can write cards too."""

    type: Annotated[CardType, spelt(CardType), LENIENT] = CardType.WORD
    english: Text = ""
    chinese: Text = ""
    pronunciation: Text = ""
    part_of_speech: Text = ""
    example: Text = Field("", alias="context")
    example_chinese: Text = Field("", alias="context_chinese")
    faulty: Text = ""
    collocations: Texts = ()
    synonyms: Texts = ()
    note: Text = ""
    category: Annotated[CardCategory, spelt(CardCategory), LENIENT] = CardCategory.DAILY
    level: Level = None


class _Card(Shape):
    id: Id = 0
    deck: Text = ""
    tags: Texts = ()
    suspended: Flag = False
    from_set: Flag = False
    created: Day = None


class _Progress(Shape):
    due: Day = None
    last_reviewed: Day = None
    review_count: Annotated[int | None, Field(ge=0, le=1_000_000), WHOLE, LENIENT] = None
    difficulty: Annotated[int | None, Field(ge=0, le=1_000_000), WHOLE, LENIENT] = None
    interval_days: Annotated[int | None, Field(ge=0, le=36_500), WHOLE, LENIENT] = Field(None, alias="interval")
    ease: Annotated[float | None, Field(ge=1.3, le=1000), LENIENT] = None
    stability_days: Annotated[float | None, Field(ge=0.0001, le=1e6), LENIENT] = Field(None, alias="fsrs_stability")
    fsrs_difficulty: Annotated[float | None, Field(ge=1, le=10), LENIENT] = None
    level: Annotated[int | None, Field(ge=0, le=7), WHOLE, LENIENT] = Field(None, alias="ebbinghaus_level")
    box: Annotated[int | None, Field(ge=0, le=5), WHOLE, LENIENT] = Field(None, alias="leitner_box")


class _Review(Shape):
    id: Id = 0
    card_id: Annotated[int, Field(ge=-(2**53), le=2**53), WHOLE]
    created_at: Moment = Field(alias="timestamp")
    day: Day = Field(None, alias="date")
    rating: Annotated[Rating, WHOLE]
    scheduler: Annotated[SchedulerName | None, spelt(SchedulerName)] = None
    format: Text = ""
    answer: Text = ""
    pattern: OptionalText = None

    @model_validator(mode="before")
    @classmethod
    def _date_alone_will_do(cls, record: Any) -> Any:
        return {"timestamp": record.get("date")} | record


class _Attempt(Shape):
    started_at: Moment = Field(alias="timestamp")
    kind: Annotated[RoundKind, spelt(RoundKind), LENIENT] = RoundKind.REVIEW
    exam: OptionalText = None
    level: Level = None
    right: Count = Field(0, alias="score")
    asked: Count = Field(0, alias="max")
    seconds: Count = 0


class _Checkpoint(Shape):
    """The coach format's reader reads it, since that program's checkpoints have the same keys and more."""

    created_at: Moment = Field(alias="timestamp")
    right: int = Field(alias="score")
    asked: int = Field(alias="max")
    cefr_estimate: Cefr
    estimate: float = Field(alias="estimate_score")
    writing_score: float | None


def card_record(card: Card) -> Record:
    return {"id": card.id} | _Item.write(card.item) | _Card.write(card) | _Progress.write(card.progress)


def read_card(record: Record, setting: Setting) -> Card:
    item, card = Item(**vars(_Item.read(record, setting))), _Card.read(record, setting)
    if not item.english:
        raise BadValue("缺少 english")
    fields = card.attributes(created=card.created or setting.today)
    return Card(item=item, progress=_progress(_Progress.read(record, setting), setting), **fields)


def review_record(review: Review) -> Record:
    return _Review.write(review)


def read_review(record: Record, setting: Setting) -> Review:
    said = _Review.read(record, setting)
    day = said.day or study_day(said.created_at, setting.learner.timezone)
    scheduler = said.scheduler or setting.scheduler
    return Review(**said.attributes(day=day, scheduler=scheduler, format=said.format or IMPORTED))


def attempt_record(attempt: Attempt) -> Record:
    return _Attempt.write(attempt)


def read_attempt(record: Record, setting: Setting) -> Attempt:
    said = _Attempt.read(record, setting)
    return Attempt(**said.attributes(right=min(said.right, said.asked)))


def checkpoint_record(checkpoint: Checkpoint) -> Record:
    return _Checkpoint.write(checkpoint, cefr_estimate=Cefr.of_rank(checkpoint.estimate))


def _progress(said: _Progress, setting: Setting) -> Progress:
    if said.level is None or not (said.interval_days and said.ease and said.box):
        return progress_from(Memory(**vars(said)), setting)
    return Progress(**said.attributes(review_count=said.review_count or 0, difficulty=said.difficulty or 1))
