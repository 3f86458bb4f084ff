"""Cards and their history, as they stand in the JSON export."""

from typing import Any

from domain.cards import Card
from domain.levels import Cefr
from domain.reviews import Review
from domain.rounds import Attempt, Checkpoint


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
        "card_id": review.card_id,
        "timestamp": review.created_at.isoformat(timespec="seconds"),
        "date": review.day.isoformat(),
        "rating": int(review.rating),
        "scheduler": review.scheduler,
        "format": review.format,
        "answer": review.answer,
        "pattern": review.pattern,
    }


def attempt_record(attempt: Attempt) -> dict[str, Any]:
    return {
        "timestamp": attempt.started_at.isoformat(timespec="seconds"),
        "kind": attempt.kind,
        "exam": attempt.exam,
        "level": attempt.level,
        "score": attempt.right,
        "max": attempt.asked,
        "seconds": attempt.seconds,
    }


def checkpoint_record(checkpoint: Checkpoint) -> dict[str, Any]:
    return {
        "timestamp": checkpoint.created_at.isoformat(timespec="seconds"),
        "score": checkpoint.right,
        "max": checkpoint.asked,
        "cefr_estimate": Cefr.of_rank(checkpoint.estimate),
        "estimate_score": checkpoint.estimate,
    }
