"""Writing english-learning-coach's data folder."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from coach.progress.estimate import confidence
from coach.transfer.format import Setting, Written
from coach.transfer.formats.coach_folder.reader import CHECKPOINT, checkpoint_record
from coach.transfer.formats.common import json_records
from coach.transfer.formats.common.event_records import SCORE_NAMES, whole_record
from coach.transfer.formats.common.json_records import Record, timestamp
from coach.transfer.sameness import second, unseen
from domain.bundle import Bundle
from domain.levels import STARTING_BAND, Cefr

_HISTORY_KEPT, _EXAMPLES_KEPT, _LONGEST_EXAMPLE = 20, 3, 180
_BOOK_OPENING = """# Error Book

Corrections from practice, oldest first.

## Recurring Patterns

No recurring patterns yet.

## Recent Corrections

No corrections yet.
"""


def write(bundle: Bundle, setting: Setting) -> Written:
    events, now = [whole_record(event) for event in bundle.events], timestamp(setting.now)
    checkpoints, lemmas = _checkpoints(bundle), _lemmas(events)
    vocabulary = {"updated_at": now, "active_vocabulary_count": len(lemmas), "lemmas": lemmas}
    return {
        "events.jsonl": json_records.one_a_line(events, (",", ":")),
        "profile.json": json_records.indented(_profile(events, checkpoints, len(lemmas), setting)),
        "vocab.json": json_records.indented(vocabulary),
        "checkpoints.json": json_records.indented({"updated_at": now, "checkpoints": checkpoints}),
        "error-book.md": "".join([_BOOK_OPENING, *map(_correction, events)]).encode(),
    }


def _checkpoints(bundle: Bundle) -> list[Record]:
    kept = [(one.at, one.fields) for one in bundle.kept if one.kind == CHECKPOINT]
    own = [(one.created_at, checkpoint_record(one)) for one in bundle.checkpoints]
    dated = kept + unseen(own, kept, lambda pair: second(pair[0]))
    return [record for _, record in sorted(dated, key=lambda pair: pair[0])]


def _lemmas(events: Sequence[Record]) -> dict[str, Record]:
    found: dict[str, Record] = {}
    for event in events:
        example, at = event["input"][:_LONGEST_EXAMPLE], event["timestamp"]
        for lemma in event["lemmas"]:
            blank = {"count": 0, "first_seen": at, "last_seen": at, "estimated_cefr": None, "examples": []}
            entry = found.setdefault(lemma.strip().lower(), blank)
            examples = [*(earlier for earlier in entry["examples"] if earlier != example), example]
            entry.update(count=entry["count"] + 1, last_seen=at, examples=examples[-_EXAMPLES_KEPT:])
    return found


def _profile(events: Sequence[Record], checkpoints: Sequence[Record], words: int, setting: Setting) -> Record:
    learner, now = setting.learner, timestamp(setting.now)
    verdicts = Counter(event["verdict"] for event in events)
    scored = [event["scores"] for event in events if "scores" in event]
    return {
        "updated_at": now,
        "cefr_estimate": {
            "level": Cefr.of_rank(learner.estimate) if learner.estimate else "unknown",
            "confidence": confidence(len(checkpoints)),
            "basis": f"{len(events)} messages and {len(checkpoints)} checkpoints.",
            "history": _estimates(events, checkpoints)[-_HISTORY_KEPT:],
        },
        "output_level": {
            "mode": "fixed" if learner.band_is_fixed else "adaptive",
            "current": learner.band,
            "default": STARTING_BAND,
            "offset": "slightly_below_user",
            "max_stretch_words_per_reply": 1,
            "confidence": confidence(len(checkpoints)),
            "reason": "Exported from Peilian.",
            "updated_at": now,
            "history": [],
        },
        "active_vocabulary_count": words,
        "message_count": len(events),
        "pass_count": verdicts["pass"],
        "corrected_count": verdicts["corrected"],
        "scores": {
            f"{name}_avg": round(fmean(scores[name] for scores in scored), 2) if scored else None
            for name in SCORE_NAMES
        },
        "error_rates": Counter(error["category"] for event in events for error in event["errors"]),
        "recent_trend": "not_enough_data",
    } | ({"checkpoint_count": len(checkpoints)} if checkpoints else {})


def _estimates(events: Sequence[Record], checkpoints: Sequence[Record]) -> list[Record]:
    found = [(event["timestamp"], event["cefr_signals"]["range"], "event") for event in events]
    found += [(str(one["timestamp"]), one.get("cefr_estimate"), "checkpoint") for one in checkpoints]
    return [
        {"timestamp": at, "level": level, "source": source}
        for at, level, source in sorted(found, key=lambda estimate: estimate[0])
        if level not in (None, "", "unknown")
    ]


def _correction(event: Record) -> str:
    if not event["errors"]:
        return ""
    lines = [
        f"\n### Correction {event['timestamp']}",
        f"- Original: {event['input']}",
        *([f"- Correction: {event['correction']}"] if event["correction"] else []),
        *(f"- [{one['category']}] {one['span']} -> {one['fix']}. {one['note']}" for one in event["errors"]),
    ]
    return "\n".join(lines) + "\n"
