"""Cards and their history, as they stand in our JSON."""

from datetime import date
from typing import Any

from coach.scheduling.study_day import study_day
from coach.transfer import records
from coach.transfer.format import Setting
from coach.transfer.formats.common.progress import IMPORTED, Memory, progress_from
from coach.transfer.records import Broken, Record, member, number, text, texts, timestamp
from domain.cards import Card, CardCategory, CardType, Item, Progress, Rating, SchedulerName
from domain.levels import Cefr
from domain.reviews import Review
from domain.rounds import Attempt, Checkpoint, RoundKind

_MOST_COUNTED, _MOST_DAYS, _LARGEST_ID = 1_000_000, 36_500, 2**53


def card_record(card: Card) -> dict[str, Any]:
    item, progress = card.item, card.progress
    return {
        "id": card.id,
        "type": item.type,
        "english": item.english,
        "chinese": item.chinese,
        "pronunciation": item.pronunciation,
        "part_of_speech": item.part_of_speech,
        "context": item.example,
        "context_chinese": item.example_chinese,
        "faulty": item.faulty,
        "collocations": list(item.collocations),
        "synonyms": list(item.synonyms),
        "note": item.note,
        "category": item.category,
        "level": item.level,
        "deck": card.deck,
        "tags": list(card.tags),
        "suspended": card.suspended,
        "created": card.created.isoformat(),
        "due": progress.due and progress.due.isoformat(),
        "last_reviewed": progress.last_reviewed and progress.last_reviewed.isoformat(),
        "review_count": progress.review_count,
        "difficulty": progress.difficulty,
        "interval": progress.interval_days,
        "ease": progress.ease,
        "fsrs_stability": progress.stability_days,
        "fsrs_difficulty": progress.fsrs_difficulty,
        "ebbinghaus_level": progress.level,
        "leitner_box": progress.box,
    }


def review_record(review: Review) -> dict[str, Any]:
    return {
        "id": review.id,
        "card_id": review.card_id,
        "timestamp": timestamp(review.created_at),
        "date": review.day.isoformat(),
        "rating": int(review.rating),
        "scheduler": review.scheduler,
        "format": review.format,
        "answer": review.answer,
        "pattern": review.pattern,
    }


def attempt_record(attempt: Attempt) -> dict[str, Any]:
    return {
        "timestamp": timestamp(attempt.started_at),
        "kind": attempt.kind,
        "exam": attempt.exam,
        "level": attempt.level,
        "score": attempt.right,
        "max": attempt.asked,
        "seconds": attempt.seconds,
    }


def checkpoint_record(checkpoint: Checkpoint) -> dict[str, Any]:
    return {
        "timestamp": timestamp(checkpoint.created_at),
        "score": checkpoint.right,
        "max": checkpoint.asked,
        "cefr_estimate": Cefr.of_rank(checkpoint.estimate),
        "estimate_score": checkpoint.estimate,
        "writing_score": checkpoint.writing_score,
    }


def read_card(record: Record, setting: Setting) -> Card:
    """Only `english` is required, so that a script can write cards too."""
    if not (english := text(record.get("english"))):
        raise Broken("缺少 english")
    item = Item(
        english=english,
        chinese=text(record.get("chinese")),
        type=member(CardType, record.get("type")) or CardType.WORD,
        category=member(CardCategory, record.get("category")) or CardCategory.DAILY,
        level=member(Cefr, record.get("level")),
        part_of_speech=text(record.get("part_of_speech")),
        pronunciation=text(record.get("pronunciation")),
        example=text(record.get("context")),
        example_chinese=text(record.get("context_chinese")),
        collocations=texts(record.get("collocations")),
        synonyms=texts(record.get("synonyms")),
        note=text(record.get("note")),
        faulty=text(record.get("faulty")),
    )
    return Card(
        id=read_id(record.get("id")) or 0,
        item=item,
        progress=_progress(record, setting),
        created=records.day(record, "created") or setting.today,
        deck=text(record.get("deck")),
        tags=texts(record.get("tags")),
        suspended=record.get("suspended") is True,
    )


def read_review(record: Record, setting: Setting) -> Review:
    card_id, rating = read_id(record.get("card_id")), number(record.get("rating"), 1, 5)
    if not (card_id and rating):
        raise Broken("rating 应是 1 到 5" if card_id else "缺少 card_id")
    at = records.moment(record, "timestamp" if "timestamp" in record else "date", setting)
    return Review(
        card_id=card_id,
        created_at=at,
        day=records.day(record, "date") or study_day(at, setting.learner.timezone),
        rating=Rating(round(rating)),
        scheduler=member(SchedulerName, record.get("scheduler")) or setting.scheduler,
        format=text(record.get("format")) or IMPORTED,
        answer=text(record.get("answer")),
        pattern=text(record.get("pattern")) or None,
        id=read_id(record.get("id")) or 0,
    )


def read_attempt(record: Record, setting: Setting) -> Attempt:
    asked = _count(record, "max") or 0
    return Attempt(
        kind=member(RoundKind, record.get("kind")) or RoundKind.REVIEW,
        started_at=records.moment(record, "timestamp", setting),
        seconds=_count(record, "seconds") or 0,
        asked=asked,
        right=min(_count(record, "score") or 0, asked),
        level=member(Cefr, record.get("level")),
        exam=text(record.get("exam")) or None,
    )


def read_id(value: Any) -> int | None:
    return int(number(value, -_LARGEST_ID, _LARGEST_ID) or 0) or None


def _progress(record: Record, setting: Setting) -> Progress:
    due: date | None = records.day(record, "due")
    said = Memory(
        due=due,
        last_reviewed=records.day(record, "last_reviewed"),
        review_count=_count(record, "review_count"),
        difficulty=_count(record, "difficulty"),
        interval_days=_count(record, "interval", _MOST_DAYS),
        ease=number(record.get("ease"), 1.3, 1000),
        level=_count(record, "ebbinghaus_level", 7),
        box=_count(record, "leitner_box", 5),
        stability_days=number(record.get("fsrs_stability"), 0.0001, _MOST_COUNTED),
        fsrs_difficulty=number(record.get("fsrs_difficulty"), 1, 10),
    )
    if said.level is None or not (said.interval_days and said.ease and said.box):
        return progress_from(said, setting)
    return Progress(
        due,
        said.last_reviewed,
        said.review_count or 0,
        said.difficulty or 1,
        said.stability_days,
        said.fsrs_difficulty,
        said.interval_days,
        said.ease,
        said.level,
        said.box,
    )


def _count(record: Record, key: str, most: int = _MOST_COUNTED) -> int | None:
    found = number(record.get(key), 0, most)
    return None if found is None else round(found)
