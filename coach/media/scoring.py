"""From a sound file to how clearly it says a known sentence."""

from collections.abc import Sequence
from typing import Protocol

from coach.clarity.rating import LONGEST_READING_S, Clarity, Unrated
from coach.engines.mel import Samples
from coach.engines.sound import BrokenSound, LongSound, decode
from coach.media.station import Announce, Station


class Judge(Protocol):
    def rate(self, samples: Samples, sentences: Sequence[str]) -> list[Clarity | Unrated]: ...


def samples_of(content: bytes | None) -> Samples | Unrated:
    try:
        return Unrated.TOO_LONG if content is None else decode(content, LONGEST_READING_S)
    except LongSound:
        return Unrated.TOO_LONG
    except BrokenSound:
        return Unrated.BROKEN


async def score_reading(
    station: Station[Judge], content: bytes | None, sentences: Sequence[str], announce: Announce
) -> list[Clarity | Unrated]:
    """One rating for each of the sentences that it may be."""
    samples = await station.unpack(samples_of, content)
    if isinstance(samples, Unrated):
        return [samples] * len(sentences)
    return await station.step((await station.engine(announce)).rate, samples, sentences)
