"""The English in screenshots."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Protocol

from PIL import Image

from coach.engines.picture import BrokenPicture, HugePicture, open_picture
from coach.engines.text_reader import TextLine, strip_tops
from coach.lexicon.lexicon import Lexicon
from coach.media.layout import running_text
from coach.media.station import Announce, Station
from coach.text.language import english_words
from coach.turn import Turn
from domain.cards import Item
from store.database import Tx

Fetch = Callable[[], Awaitable[bytes | None]]  # None if it is too big

_FEWEST_WORDS_IN_EXAMPLE, _LONGEST_EXAMPLE = 4, 400
_FEWEST_ENGLISH_WORDS = 3


class Eye(Protocol):
    def read_strip(self, image: Image.Image, top: int) -> list[TextLine]: ...


class Unread(StrEnum):
    HUGE = "huge"
    BROKEN = "broken"


@dataclass(frozen=True)
class Reading:
    text: str
    unread: tuple[Unread | None, ...]  # for each picture


async def read_pictures(
    turn: Turn, station: Station[Eye], lexicon: Lexicon, fetches: Sequence[Fetch], announce: Announce
) -> Reading:
    step = f"pictures {len(fetches)}"  # after a restart an album may come together differently
    if recalled := await turn.recall(step, Reading):
        return recalled  # type: ignore[no-any-return]
    async with station.place(turn.learner_id):
        results = [await _read(station, lexicon, await fetch(), announce) for fetch in fetches]
    texts = [result for result in results if not isinstance(result, Unread)]
    reading = Reading("\n\n".join(texts), tuple(result if isinstance(result, Unread) else None for result in results))

    async def keep(_tx: Tx) -> Reading:
        return reading

    return await turn.once(step, Reading, keep)


def has_english(text: str, lexicon: Lexicon) -> bool:
    """More than the "WiFi" and "OK" of a Chinese screen."""
    words = {word.lower() for word in english_words(text) if len(word) > 2}
    return sum(map(lexicon.is_word, words)) >= _FEWEST_ENGLISH_WORDS


async def with_whole_examples(items: Sequence[Item], lexicon: Lexicon) -> list[Item]:
    """A word that stood in no sentence, as in a word list, gets the dictionary's example."""

    def mended(item: Item) -> Item:
        if len(english_words(item.example)) >= _FEWEST_WORDS_IN_EXAMPLE and len(item.example) <= _LONGEST_EXAMPLE:
            return item
        entry = lexicon.look_up(item.english)
        return entry.item if entry else replace(item, example="")

    return await asyncio.to_thread(lambda: [mended(item) for item in items])


async def _read(station: Station[Eye], lexicon: Lexicon, content: bytes | None, announce: Announce) -> str | Unread:
    if content is None:
        return Unread.HUGE
    try:
        image = await station.unpack(open_picture, content)
    except HugePicture:
        return Unread.HUGE
    except BrokenPicture:
        return Unread.BROKEN
    eye = await station.engine(announce)
    lines = [line for top in strip_tops(image) for line in await station.step(eye.read_strip, image, top)]
    return await station.step(running_text, lines, image.width, image.height, lexicon.is_word)
