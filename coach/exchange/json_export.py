"""Everything stored about one learner, as JSON. Keys are only ever added."""

from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime
from typing import Any

from coach.exchange.json_study import attempt_record, card_record, checkpoint_record, review_record
from domain.events import Assessment, Event
from domain.findings import Finding
from domain.learner import Learner
from domain.levels import STARTING_BAND, Band
from domain.reminders import Reminder
from domain.reviews import Review
from store import cards, events, exchanges, reminders, reviews, rounds, waivers
from store.database import Tx

FORMAT_VERSION = 1


async def export_learner(tx: Tx, learner: Learner) -> dict[str, Any]:
    history = (await events.recent(tx, learner.id, None))[::-1]
    answers = await reviews.everything(tx, learner.id)
    reminder = await reminders.find(tx, learner.id) or Reminder(learner.id)
    return {
        "format_version": FORMAT_VERSION,
        "learner": _learner(learner) | {"reminder": reminder.local_time and f"{reminder.local_time:%H:%M}"},
        "cards": [card_record(card) for card in await cards.everything(tx, learner.id)],
        "reviews": [review_record(review) for review in answers],
        "events": [_event(event) for event in history],
        "sessions": [],
        "mistakes": _mistakes(history, answers),
        "attempts": [attempt_record(attempt) for attempt in await rounds.all_attempts(tx, learner.id)],
        "checkpoints": [checkpoint_record(checkpoint) for checkpoint in await rounds.all_checkpoints(tx, learner.id)],
        "conversation": [asdict(exchange) for exchange in (await exchanges.since(tx, learner.id, 0)).values()],
        "disputed_edits": sorted(await waivers.of(tx, learner.id)),
    }


def event_record(assessment: Assessment, at: datetime, band: Band = STARTING_BAND) -> dict[str, Any]:
    verdict = assessment.verdict
    return {
        "timestamp": timestamp(at),
        "input": verdict.text,
        "verdict": "corrected" if verdict.is_mistaken else "pass",
        "strictness_profile": verdict.strictness,
        "output_level": band,
        "level_feedback": None,
        "correction": verdict.correction,
        "natural_version": verdict.natural_version,
        "scores": asdict(assessment.scores),
        "errors": [_error(finding) for finding in verdict.findings],
        "lemmas": list(assessment.lemmas),
        "cefr_signals": asdict(assessment.signals),
    }


def timestamp(moment: datetime) -> str:
    return moment.isoformat(timespec="seconds")


def _learner(learner: Learner) -> dict[str, Any]:
    return {
        "id": learner.id,
        "created": timestamp(learner.created_at),
        "timezone": learner.timezone,
        "strictness_profile": learner.strictness,
        "output_level": learner.band,
        "level_mode": "fixed" if learner.band_is_fixed else "adaptive",
        "topic": learner.topic,
        "scheduler": learner.scheduler,
        "new_per_day": learner.new_per_day,
        "target_exam": learner.target_exam,
    }


def _event(event: Event) -> dict[str, Any]:
    return event_record(event.assessment, event.created_at, event.output_level) | {
        "level_feedback": event.level_feedback,
        "first_attempt": event.first_attempt,
    }


def _error(finding: Finding) -> dict[str, str]:
    return {
        "category": finding.category,
        "span": finding.span,
        "fix": finding.fix,
        "note": finding.reason,
        "pattern": finding.pattern,
        "severity": finding.severity.name.lower(),
    }


def _mistakes(history: Iterable[Event], answers: Iterable[Review]) -> list[dict[str, Any]]:
    """From chat and from review. A wrong answer that the learner rated as known after all is none."""
    seen = [(e.created_at, finding.pattern) for e in history if e.first_attempt for finding in e.verdict.findings]
    seen += [(r.created_at, r.pattern) for r in answers if r.pattern and not r.rating.is_recalled]
    by_pattern: dict[str, dict[str, Any]] = {}
    for moment, pattern in sorted(seen):
        row = by_pattern.setdefault(pattern, {"key": pattern, "occurrences": 0, "first_seen": timestamp(moment)})
        row.update(occurrences=row["occurrences"] + 1, last_seen=timestamp(moment))
    return list(by_pattern.values())
