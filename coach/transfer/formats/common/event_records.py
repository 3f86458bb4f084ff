"""Converts a practice message to and from JSON. Our export, `peilian check` and the `coach` format share the keys."""

import re
from dataclasses import asdict
from datetime import datetime
from typing import Any

from coach.patterns import keys
from coach.transfer.format import Setting
from coach.transfer.formats.common import json_records
from coach.transfer.formats.common.json_records import Record, timestamp
from coach.transfer.formats.common.values import BadValue, mapping, member, number, text, texts
from domain.events import UNSCORED, Assessment, CefrSignals, Event
from domain.findings import Category, Finding, Scores, Severity, Strictness, Verdict
from domain.learner import LevelFeedback
from domain.levels import STARTING_BAND, Band

SCORE_NAMES = ("grammar", "vocabulary", "naturalness", "clarity", "total")
_LONGEST_INPUT, _LONGEST_LEMMA = 100_000, 200
_CORRECTED = ("corrected", "needs_correction", "fail", "failed")
_PATTERN = re.compile(r"[\w:-]{1,60}")
_UNSPECIFIED = keys.catch_all(Category.GRAMMAR)


def event_record(assessment: Assessment, at: datetime, band: Band = STARTING_BAND) -> dict[str, Any]:
    verdict = assessment.verdict
    record = {
        "timestamp": timestamp(at),
        "input": verdict.text,
        "verdict": "corrected" if verdict.is_mistaken else "pass",
        "strictness_profile": verdict.strictness,
        "output_level": band,
        "level_feedback": None,
        "correction": verdict.correction,
        "natural_version": verdict.natural_version,
        "complete": verdict.complete,
        "scores": asdict(assessment.scores),
        "errors": [_error(finding) for finding in verdict.findings],
        "lemmas": list(assessment.lemmas),
        "cefr_signals": asdict(assessment.signals),
    }
    if assessment.scores == UNSCORED:
        del record["scores"]
    return record


def whole_record(event: Event) -> Record:
    """Write an event as a record with all that it takes to store it again."""
    return event_record(event.assessment, event.created_at, event.output_level) | {
        "level_feedback": event.level_feedback,
        "errors": [_whole_error(finding) for finding in event.verdict.findings],
        "tolerated": [_whole_error(finding) for finding in event.verdict.tolerated],
        "first_attempt": event.first_attempt,
    }


def read_event(record: Record, setting: Setting) -> Event:
    """Read an event from its record. Only the time is required."""
    signals = mapping(record.get("cefr_signals"))
    assessment = Assessment(
        _verdict(record),
        _scores(mapping(record.get("scores"))),
        tuple(dict.fromkeys(lemma.lower()[:_LONGEST_LEMMA] for lemma in texts(record.get("lemmas")))),
        CefrSignals(
            text(signals.get("range")) or "unknown",
            text(signals.get("complexity")),
            text(signals.get("confidence")) or "low",
        ),
    )
    return Event(
        learner_id=setting.learner.id,
        message_id=0,
        created_at=json_records.moment(record, "timestamp", setting),
        assessment=assessment,
        output_level=member(Band, record.get("output_level")) or STARTING_BAND,
        level_feedback=member(LevelFeedback, record.get("level_feedback")),
        first_attempt=record.get("first_attempt") is not False,
    )


def _error(finding: Finding) -> Record:
    return {
        "category": finding.category,
        "span": finding.span,
        "fix": finding.fix,
        "note": finding.reason,
        "pattern": finding.pattern,
        "severity": finding.severity.name.lower(),
    }


def _whole_error(finding: Finding) -> Record:
    natural = {"natural": finding.natural} if finding.natural else {}
    return _error(finding) | {"start": finding.start, "confidence": finding.confidence} | natural


def _verdict(record: Record) -> Verdict:
    said = record["input"] if isinstance(record.get("input"), str) else text(record.get("input"))
    if len(said) > _LONGEST_INPUT:
        raise BadValue("input 太长")
    errors, tolerated = (_findings(record.get(key), said) for key in ("errors", "tolerated"))
    correction = text(record.get("correction")) or None
    if text(record.get("verdict")).lower() not in _CORRECTED:
        errors, tolerated = (), errors + tolerated
    elif not errors:  # a message reads as corrected only through a finding
        whole = Finding(0, said, correction or "", Category.GRAMMAR, _UNSPECIFIED, Severity.CLEAR, 1.0, "")
        errors = (whole,)
    strictness = member(Strictness, record.get("strictness_profile")) or Strictness.EXAM
    natural, complete = text(record.get("natural_version")) or None, record.get("complete")
    return Verdict(
        said, strictness, correction, natural, errors, tolerated, complete if isinstance(complete, bool) else None
    )


def _findings(errors: Any, said: str) -> tuple[Finding, ...]:
    listed = errors if isinstance(errors, list) else [errors]
    return tuple(_finding(error if isinstance(error, dict) else {"note": error}, said) for error in listed if error)


def _finding(error: Record, said: str) -> Finding:
    category = member(Category, error.get("category")) or Category.GRAMMAR
    span, fix = (value if isinstance(value := error.get(key), str) else "" for key in ("span", "fix"))
    pattern, start = text(error.get("pattern")), number(error.get("start"), 0, len(said))
    confidence = number(error.get("confidence"), 0, 1)
    return Finding(
        start=max(said.find(span), 0) if start is None else int(start),
        span=span or said,
        fix=fix,
        category=category,
        pattern=pattern if _PATTERN.fullmatch(pattern) else keys.catch_all(category),
        severity=Severity.__members__.get(text(error.get("severity")).upper(), Severity.CLEAR),
        confidence=1.0 if confidence is None else confidence,
        reason=text(error.get("note")),
        natural=text(error.get("natural")) or None,
    )


def _scores(written: Record) -> Scores:
    """All five or none, since a mean takes them together. A lost one stands at the total, or the mean of the rest."""
    found = {name: score for name in SCORE_NAMES if (score := number(written.get(name), 0, 100)) is not None}
    if not found:
        return UNSCORED
    usual = found.get("total", sum(found.values()) / len(found))
    return Scores(*(round(found.get(name, usual)) for name in SCORE_NAMES))
