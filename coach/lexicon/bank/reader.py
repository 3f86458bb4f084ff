"""The bank's text format, which docs/lexicon.md describes."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass

from coach.text.data_files import columns
from domain.cards import CardCategory, CardType, Item
from domain.levels import Cefr

_SLUG_BYTES = 28


@dataclass(frozen=True)
class ThemedSet:
    key: str  # ASCII, and short enough for a button; it changes only if the theme is renamed
    theme: str
    theme_chinese: str
    level: Cefr
    topic: str
    exams: frozenset[str]
    items: tuple[Item, ...]
    other_names: str = ""  # words that a learner may ask for it by


def read_sets(text: str, level: Cefr, topic: str) -> Iterator[ThemedSet]:
    for block in re.split(r"^## ", text, flags=re.MULTILINE)[1:]:
        heading, *rows = filter(str.strip, block.splitlines())
        theme, theme_chinese, exams, *names = columns(heading)
        items = tuple(_item(row, level) for row in rows)
        yield ThemedSet(
            _key(theme), theme, theme_chinese, level, topic, frozenset(_listed(exams, ",")), items, "".join(names)
        )


def _key(theme: str) -> str:
    slug = "-".join(re.findall(r"[a-z0-9]+", theme.lower()))
    return slug if len(slug) <= _SLUG_BYTES else f"{slug[:_SLUG_BYTES].rstrip('-')}-{zlib.crc32(slug.encode()):08x}"


def _listed(field: str, separator: str = ";") -> tuple[str, ...]:
    return tuple(part.strip() for part in field.split(separator) if part.strip())


def _item(row: str, level: Cefr) -> Item:
    english, part, chinese, category, collocations, synonyms, example, example_chinese, note, *faulty = columns(row)
    return Item(
        english=english,
        chinese=chinese,
        type=CardType.USAGE if faulty else CardType.WORD,
        category=CardCategory(category),
        level=level,
        part_of_speech=part,
        example=example,
        example_chinese=example_chinese,
        collocations=_listed(collocations),
        synonyms=_listed(synonyms),
        note=note,
        faulty="".join(faulty),
    )
