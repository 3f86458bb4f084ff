"""How fast a learner speaks and how often they stop, measured on the sound itself."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, timedelta
from itertools import pairwise
from typing import Annotated, Any

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from coach.engines.speech_detector import Span
from coach.turn import Turn
from domain.voice import Fluency, VoiceNote
from store import voice
from store.database import Tx

SHORTEST_PAUSE_S = 0.5  # fluent speakers, too, stop for less than this between phrases
_FEWEST_WORDS, _FEWEST_SECONDS = 4, 0.5  # "Yes, please" has no pace
_COMPARED_NOTES, _FEWEST_COMPARED = 10, 3
_TOTAL_OVER = timedelta(days=30)


@dataclass(frozen=True)
class Pace:
    """Of the latest notes, ten at most. The earlier figures are of as many before them, once there are enough."""

    words_per_minute: int
    pauses_per_minute: float
    minutes: float  # spoken in the last 30 days
    earlier_words_per_minute: int | None = None
    earlier_pauses_per_minute: float | None = None


class _Record(BaseModel):
    timestamp: AwareDatetime
    words: Annotated[int, Field(ge=_FEWEST_WORDS, le=10_000)]
    seconds: Annotated[float, Field(ge=_FEWEST_SECONDS, le=3600)]
    pauses: Annotated[int, Field(ge=0, le=10_000)]
    pause_seconds: Annotated[float, Field(ge=0, le=3600)]


def fluency_of(words: int, spans: Sequence[Span]) -> Fluency | None:
    """None for a note too short to have a pace."""
    seconds = spans[-1][1] - spans[0][0] if spans else 0.0
    if words < _FEWEST_WORDS or seconds < _FEWEST_SECONDS:
        return None
    pauses = [gap for (_, end), (start, _) in pairwise(spans) if (gap := start - end) >= SHORTEST_PAUSE_S]
    return Fluency(words, round(seconds, 2), len(pauses), round(sum(pauses), 2))


async def speaking_pace(turn: Turn) -> Pace | None:
    async with turn.read() as tx:
        notes = await voice.recent(tx, turn.learner_id, 2 * _COMPARED_NOTES)
        minutes = round(await voice.seconds_since(tx, turn.learner_id, turn.now - _TOTAL_OVER) / 60, 1)
    if len(notes) < 2 * _FEWEST_COMPARED:
        return Pace(*_rates(notes), minutes) if notes else None
    half = (len(notes) + 1) // 2
    return Pace(*_rates(notes[:half]), minutes, *_rates(notes[half:]))


async def pace_records(tx: Tx, learner_id: int) -> list[dict[str, Any]]:
    """For the JSON export, oldest first."""
    notes = reversed(await voice.recent(tx, learner_id, None))
    return [{"timestamp": note.at.isoformat(), **asdict(note.fluency)} for note in notes]


async def restore_pace(tx: Tx, learner_id: int, records: Iterable[Any]) -> list[int]:
    """Adds those that the learner lacks. Gives the indices of the broken ones, which are skipped."""
    known, broken = set(await voice.recent(tx, learner_id, None)), []
    for index, fields in enumerate(records):
        try:
            record = _Record.model_validate(fields)
            note = VoiceNote(record.timestamp.astimezone(UTC), Fluency(**record.model_dump(exclude={"timestamp"})))
        except (ValidationError, OverflowError):
            broken.append(index)
            continue
        if note not in known:
            known.add(note)
            await voice.add(tx, learner_id, note)
    return broken


def _rates(notes: Sequence[VoiceNote]) -> tuple[int, float]:
    minutes = sum(note.fluency.seconds for note in notes) / 60
    words, pauses = sum(note.fluency.words for note in notes), sum(note.fluency.pauses for note in notes)
    return round(words / minutes), round(pauses / minutes, 1)
