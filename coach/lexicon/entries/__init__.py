"""The model-written entries: a file for each first letter and one for phrases, each read when it is first needed."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from string import ascii_lowercase

from coach.lexicon.bank import load_bank
from coach.lexicon.dialects import spellings_of
from coach.lexicon.locate import card_key
from coach.text import data_files
from domain.cards import Item

_PHRASES = "phrases"
_THE_BANKS_SENSE = "*"


@lru_cache(maxsize=512)
def written_senses(key: str) -> tuple[Item, ...]:
    """A dictionary form's senses, commonest first; none if it has no entry.

    The first has the example. A sense that needs a phrase or a form ("stem from", "arms") has it as its collocation.
    """
    key = key.lower()
    name = _PHRASES if " " in key else key[:1]
    if name != _PHRASES and not (name and name in ascii_lowercase):
        return ()
    rows = _rows(name)
    if key in rows:
        return _senses(rows[key])
    other = " ".join(spellings_of(word)[-1] for word in key.split())
    return tuple(replace(item, english=key) for item in _senses(rows[other])) if other in rows else ()


def written_phrases() -> list[Item]:
    """Each in its commonest sense."""
    return [_senses(row)[0] for row in _rows(_PHRASES).values()]


def all_entries() -> Iterator[tuple[Item, ...]]:
    return (_senses(row) for row in data_files.lines(__name__))


@cache
def _rows(name: str) -> Mapping[str, str]:
    """Kept as text: a tenth of the memory that items would take."""
    return {card_key(row.partition(" | ")[0]).lower(): row for row in data_files.lines(__name__, f"{name}.txt")}


def _senses(row: str) -> tuple[Item, ...]:
    english, senses, *example = data_files.columns(row)
    first, *others = (_sense(english, sense) for sense in senses.split(" / "))
    return (replace(first, example=example[0], example_chinese=example[1]) if example else first, *others)


def _sense(english: str, text: str) -> Item:
    if text == _THE_BANKS_SENSE and (taught := load_bank().find(english)):
        return taught
    part, _, rest = text.partition(" ")
    chinese, _, used_in = rest.removesuffix("]").partition(" [")
    return Item(english, chinese, part_of_speech=part, collocations=(used_in,) if used_in else ())
