"""English that the bot wrote for the learner to send. Sent back, it passes, and is no evidence of anything."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from coach.text.diff import words_of
from coach.text.language import sentences
from coach.turn import Turn
from store import offers
from store.database import Tx

_LASTS = timedelta(hours=2)


@dataclass(frozen=True)
class GivenEnglish:
    """Kept as an offer, behind the buttons that send it."""

    texts: tuple[str, ...]


async def recently_given(tx: Tx, turn: Turn) -> list[str]:
    given = await offers.since(tx, turn.learner_id, turn.now - _LASTS, GivenEnglish)
    return [text for one in given for text in one.texts]


def is_among(text: str, given: Iterable[str]) -> bool:
    """Whether each of its sentences was given, but for case and punctuation."""
    known = [words_of(sentence) for one in given for sentence in sentences(one)]
    return bool(known) and all(words_of(sentence) in known for sentence in sentences(text))
