"""From a sound file to what was said in it, and how."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

import numpy as np

from coach.engines.mel import HEARING_RATE, WINDOW_S, Samples
from coach.engines.sound import BrokenSound, LongSound, decode
from coach.engines.speech_detector import Span, speech_chances, speech_spans
from coach.engines.whisper import Decoded
from coach.media.pace import fluency_of
from coach.media.station import Announce, Station
from coach.text.language import english_words
from domain.voice import Fluency

LONGEST_NOTE_S = 300
_ROUNDING_S = 1  # of the duration that Telegram shows
_MARGIN_S = 0.6  # of quiet kept around speech. Whisper invents words in a long silence
_DETECTED_AT_ONCE = 32 * HEARING_RATE  # a whole number of the detector's frames
_SURELY_NO_SPEECH, _PERHAPS_NO_SPEECH = 0.8, 0.6
# Mean log-probabilities. A word alone scores low even when it is clear, for its capital and stop are anyone's guess.
_UNSURE, _UNSURE_OF_ONE_WORD, _GUESSING = -0.45, -1.0, -2.0
_HALF_SURE_WORD, _MOST_HALF_SURE_SHARE = 0.7, 1 / 3
_LEAST_ENGLISH = 0.02  # a strong accent can bring it down to 0.1


class Ear(Protocol):
    def decode(self, samples: Samples) -> Decoded: ...


class Unheard(StrEnum):
    TOO_LONG = "too long"
    BROKEN = "broken"
    NO_SPEECH = "no speech"
    NOT_ENGLISH = "not english"  # Whisper would translate it, and the learner be graded on its English


@dataclass(frozen=True)
class Transcript:
    text: str
    fluency: Fluency | None
    unsure: tuple[str, ...] = ()  # the stretches around each word that may be misheard
    unsure_windows: tuple[str, ...] = ()  # the parts, of up to 30 seconds, that may be misheard as a whole

    @property
    def is_unsure(self) -> bool:
        return bool(self.unsure_windows)


class Transcriber:
    def __init__(self, station: Station[Ear], detect: Callable[[Samples], list[float]] = speech_chances) -> None:
        self.station = station
        self._detect = detect

    async def transcribe(self, content: bytes, announce: Announce) -> Transcript | Unheard:
        """Whisper is neither fetched nor run for a file that holds no speech."""
        try:
            samples = await self.station.unpack(decode, content, LONGEST_NOTE_S + _ROUNDING_S)
        except LongSound:
            return Unheard.TOO_LONG
        except BrokenSound:
            return Unheard.BROKEN
        chances: list[float] = []
        for start in range(0, len(samples), _DETECTED_AT_ONCE):
            chances += await self.station.step(self._detect, samples[start : start + _DETECTED_AT_ONCE])
        if not (spans := speech_spans(chances)):
            return Unheard.NO_SPEECH
        ear = await self.station.engine(announce)
        heard = [(window, await self.station.step(ear.decode, cut(samples, window))) for window in windows(spans)]
        return transcript_of(heard)


def windows(spans: Sequence[Span]) -> Iterator[list[Span]]:
    """Runs of speech that each fit Whisper's window, parted at the longest pause in the window's second half."""
    longest = WINDOW_S - 2 * _MARGIN_S
    rest = [(at, min(at + longest, end)) for start, end in spans for at in np.arange(start, end, longest).tolist()]
    while rest:
        count = 1
        while count < len(rest) and _kept_seconds(rest[: count + 1]) <= WINDOW_S:
            count += 1
        if count < len(rest):
            late = [index for index in range(count, 0, -1) if _kept_seconds(rest[:index]) > WINDOW_S / 2]
            count = max(late or [count], key=lambda index: rest[index][0] - rest[index - 1][1])
        yield rest[:count]
        rest = rest[count:]


def cut(samples: Samples, window: Sequence[Span]) -> Samples:
    parts = [samples[max(int(start * HEARING_RATE), 0) : int(end * HEARING_RATE)] for start, end in _kept(window)]
    return np.concatenate(parts)[: WINDOW_S * HEARING_RATE]


def transcript_of(heard: Sequence[tuple[Sequence[Span], Decoded]]) -> Transcript | Unheard:
    spoken = [(window, decoded) for window, decoded in heard if _is_speech(decoded)]
    english = [(window, decoded) for window, decoded in spoken if decoded.english >= _LEAST_ENGLISH]
    if not english:
        return Unheard.NOT_ENGLISH if spoken else Unheard.NO_SPEECH
    text = " ".join(decoded.text for _, decoded in english)
    is_whole = len(english) == len(heard)  # or the part left out would count as one long pause
    fluency = fluency_of(len(text.split()), [span for window, _ in heard for span in window]) if is_whole else None
    unsure = tuple(stretch for _, decoded in english for stretch in decoded.unsure_stretches())
    return Transcript(text, fluency, unsure, tuple(decoded.text for _, decoded in english if _is_unsure(decoded)))


def _is_unsure(decoded: Decoded) -> bool:
    half_sure = sum(chance < _HALF_SURE_WORD for chance in decoded.chances)
    is_patchy = half_sure > _MOST_HALF_SURE_SHARE * len(decoded.chances)
    return is_patchy or decoded.log_probability < (_UNSURE if " " in decoded.text else _UNSURE_OF_ONE_WORD)


def _is_speech(decoded: Decoded) -> bool:
    most_doubt = _PERHAPS_NO_SPEECH if decoded.log_probability < _UNSURE else _SURELY_NO_SPEECH
    return bool(english_words(decoded.text)) and decoded.no_speech < most_doubt and decoded.log_probability > _GUESSING


def _kept(spans: Sequence[Span]) -> list[Span]:
    kept: list[Span] = []
    for start, end in spans:
        opening = kept.pop()[0] if kept and start - _MARGIN_S <= kept[-1][1] else start - _MARGIN_S
        kept.append((opening, end + _MARGIN_S))
    return kept


def _kept_seconds(spans: Sequence[Span]) -> float:
    return sum(end - start for start, end in _kept(spans))
