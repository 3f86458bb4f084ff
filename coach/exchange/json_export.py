"""Everything stored about one learner, as JSON. Keys are only ever added."""

from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime
from typing import Any

from domain.events import Assessment, Event
from domain.findings import Finding
from domain.learner import Learner
from domain.levels import STARTING_BAND, Band
from store import events, exchanges, waivers
from store.database import Tx

FORMAT_VERSION = 1


async def export_learner(tx: Tx, learner: Learner) -> dict[str, Any]:
    history = (await events.recent(tx, learner.id, None))[::-1]
    return {
        "format_version": FORMAT_VERSION,
        "learner": _learner(learner),
        "cards": [],
        "reviews": [],
        "events": [_event(event) for event in history],
        "sessions": [],
        "mistakes": _mistakes(history),
        "conversation": [asdict(exchange) for exchange in (await exchanges.since(tx, learner.id, 0)).values()],
        "disputed_edits": sorted(await waivers.of(tx, learner.id)),
    }


def event_record(assessment: Assessment, at: datetime, band: Band = STARTING_BAND) -> dict[str, Any]:
    verdict = assessment.verdict
    return {
        "timestamp": timestamp(at),
        "input": verdict.text,
        "verdict": "corrected" if verdict.blocked else "pass",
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


def _mistakes(history: Iterable[Event]) -> list[dict[str, Any]]:
    by_pattern: dict[str, dict[str, Any]] = {}
    for event in history:
        seen = timestamp(event.created_at)
        for finding in event.verdict.findings if event.first_attempt else ():
            new = {"key": finding.pattern, "category": finding.category, "occurrences": 0, "first_seen": seen}
            row = by_pattern.setdefault(finding.pattern, new)
            row.update(occurrences=row["occurrences"] + 1, last_seen=seen)
    return list(by_pattern.values())
