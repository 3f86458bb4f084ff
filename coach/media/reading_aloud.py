"""Replies and cards as voice notes."""

import re
from dataclasses import dataclass
from typing import Protocol
from zlib import crc32

from coach.media.station import Announce, Station
from coach.text.language import english_words
from coach.text.plain import plain
from coach.turn import Turn
from domain.cards import Item
from domain.levels import Band
from domain.voice import VoiceReplies
from store import offers, voice

_LONGEST_TEXT = 600
_SLOWNESS = dict(zip(Band, (1.25, 1.15, 1.05, 1.0), strict=True))
_EXTRA_SLOWNESS = 1.4
_UNSAYABLE = re.compile(r"(?<!\S)\S*(?:://|www\.)\S*|[^A-Za-zÀ-ÖØ-öø-ÿ0-9.,;:!?'%$£€&\s-]+")
_PLACEHOLDER = re.compile(r"\b(?:sb|sth)\b(?:\.(?= [a-z]))?")


class Mouth(Protocol):
    def read_aloud(self, text: str, slowness: float) -> tuple[bytes, float]: ...


@dataclass(frozen=True)
class Sayable:
    text: str


@dataclass(frozen=True)
class Recording:
    ogg: bytes
    seconds: float


def sayable(text: str) -> str:
    """The English in a text, or nothing. The voice would name each emoji and Chinese character."""
    spelt_out = _PLACEHOLDER.sub(lambda short: "somebody" if short[0].startswith("sb") else "something", plain(text))
    words = " ".join(_UNSAYABLE.sub(" ", re.sub(r"(?:(?<!\s)\s++)?[—–]\s*", ", ", spelt_out)).split())
    if len(words) > _LONGEST_TEXT:
        words = words[:_LONGEST_TEXT].rpartition(" ")[0]
    return words if english_words(words) else ""


def card_words(item: Item) -> str:
    """The item, then its example."""
    english = item.english if item.english.endswith((".", "?", "!")) else f"{item.english}."
    return english if item.example in ("", item.english) else f"{english} {item.example[0].upper()}{item.example[1:]}"


async def keep_sayable(turn: Turn, text: str) -> int:
    """Unlike other offers, one turn may make several."""
    step = f"sayable {crc32(text.encode())}"
    return await turn.once(step, int, lambda tx: offers.add(tx, turn.learner_id, Sayable(text), turn.now))


async def record(turn: Turn, station: Station[Mouth], text: str, announce: Announce, *, slowly: bool) -> Recording:
    """At a speed that suits the learner's band."""
    async with station.place(turn.learner_id):
        slowness = _SLOWNESS[(await turn.learner()).band] * (_EXTRA_SLOWNESS if slowly else 1)
        mouth = await station.engine(announce)
        return Recording(*await station.step(mouth.read_aloud, text, slowness))


async def voice_replies(turn: Turn) -> VoiceReplies:
    async with turn.read() as tx:
        return await voice.replies(tx, turn.learner_id) or VoiceReplies.OFF


async def choose_voice_replies(turn: Turn, chosen: VoiceReplies) -> None:
    async with turn.database.write() as tx:
        await voice.set_replies(tx, turn.learner_id, chosen)
