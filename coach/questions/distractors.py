"""Pick wrong options for a multiple-choice question: tempting, of the item's part of speech, and certainly wrong."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain, islice

from rapidfuzz import process
from rapidfuzz.distance import Indel

from coach.lexicon.lexicon import Lexicon
from coach.questions.material import Material
from coach.text import data_files
from coach.text.wording import gloss_keys, glosses, has_chinese, is_sentence, tokens
from domain.cards import Item

_LONGEST_ENGLISH = 36
_LONGEST_CHINESE = 16
_LOOK_ALIKE_FROM = 0.62
_LOOK_ALIKES_TRIED = 6
_NEIGHBOURS_TRIED = 8
_BANK_ITEMS_TRIED = 80
_EMPTY_CHARACTERS = frozenset("的地得了使人一不有在")
_WARNING_IN_NOTE = re.compile(r"[别不]要?[和与]\D{0,3}? ?([a-z]+)[^a-z；。]*混")


def distractors(material: Material, count: int) -> list[Item]:
    """Pick up to `count` wrong options: a confusion or look-alike, one of the learner's cards, then bank items."""
    lexicon = material.lexicon
    item = _with_part_of_speech(material.item, lexicon)
    chosen: list[Item] = []

    def suits(other: Item, *, known_to_differ: bool = False) -> bool:
        return (
            other.part_of_speech == item.part_of_speech
            and fits_a_button(other)
            and not any(_reads_the_same(other, taken, lexicon) for taken in (item, *chosen))
            and (known_to_differ or not _may_mean_the_same(other, item, lexicon))
        )

    confusions = (other for other in _confusions(item, lexicon) if suits(other, known_to_differ=True))
    chosen += islice(chain(confusions, filter(suits, _look_alikes(item, lexicon))), 1)
    chosen += islice(filter(suits, _neighbours(material)), 1)
    for other in _bank_items_like(item, material):
        if len(chosen) < count and suits(other):
            chosen.append(other)
    return chosen


def short_meaning(item: Item) -> str:
    return next(filter(has_chinese, glosses(item.chinese)), "")


def fits_a_button(item: Item) -> bool:
    return (
        0 < len(short_meaning(item)) <= _LONGEST_CHINESE
        and len(item.english) <= _LONGEST_ENGLISH
        and not has_chinese(item.english)
        and not is_sentence(item)
    )


def _reads_the_same(one: Item, other: Item, lexicon: Lexicon) -> bool:
    same_gloss = not _keys(one.chinese, lexicon).isdisjoint(_keys(other.chinese, lexicon))
    return same_gloss or tokens(one.english) == tokens(other.english)


def _may_mean_the_same(one: Item, other: Item, lexicon: Lexicon) -> bool:
    """Errs towards yes: there are always more distractors, and a second right option marks a learner wrong."""
    characters = [set("".join(_keys(item.chinese, lexicon))) - _EMPTY_CHARACTERS for item in (one, other)]
    return (
        not characters[0].isdisjoint(characters[1])
        or not {one.english, *one.synonyms}.isdisjoint({other.english, *other.synonyms})
        or not _all_senses(one, lexicon).isdisjoint(_all_senses(other, lexicon))
        or lexicon.are_synonyms(one.english, other)
        or lexicon.are_synonyms(other.english, one)
    )


def _keys(chinese: str, lexicon: Lexicon) -> set[str]:
    return gloss_keys(lexicon.to_simplified(chinese))


def _all_senses(item: Item, lexicon: Lexicon) -> set[str]:
    return _keys(item.chinese, lexicon) | gloss_keys("；".join(lexicon.meanings(item.english)))


def _with_part_of_speech(item: Item, lexicon: Lexicon) -> Item:
    """That of the dictionary's sense with the card's meaning, or else of its commonest."""
    if item.part_of_speech:
        return item
    entry = lexicon.look_up(item.english)
    if entry is None:
        return replace(item, part_of_speech="phr" if " " in item.english else "")
    keys = _keys(item.chinese, lexicon)
    senses = [(entry.item.part_of_speech, entry.item.chinese)]
    senses += [(sense.part_of_speech, sense.chinese) for sense in entry.other_senses]
    part = next((part for part, chinese in senses if keys & gloss_keys(chinese)), entry.item.part_of_speech)
    return replace(item, part_of_speech=part, level=item.level or entry.item.level)


def _confusions(item: Item, lexicon: Lexicon) -> Iterator[Item]:
    for word in (*_WARNING_IN_NOTE.findall(item.note), *_confusion_groups().get(item.english, ())):
        entry = lexicon.look_up(word)
        if entry and not lexicon.are_synonyms(word, item) and not lexicon.are_synonyms(item.english, entry.item):
            yield entry.item


def _look_alikes(item: Item, lexicon: Lexicon) -> list[Item]:
    pool = _bank_by_part_of_speech(lexicon).get(item.part_of_speech, {})
    matches = process.extract(
        item.english,
        list(pool),
        scorer=Indel.normalized_similarity,
        score_cutoff=_LOOK_ALIKE_FROM,
        limit=_LOOK_ALIKES_TRIED,
    )
    return [pool[english] for english, _, _ in matches]


def _neighbours(material: Material) -> Iterator[Item]:
    alike = [other for other in material.neighbours if _is_phrase(other) == _is_phrase(material.item)]
    for other in material.rng.sample(alike, min(len(alike), _NEIGHBOURS_TRIED)):
        yield _with_part_of_speech(other, material.lexicon)


def _bank_items_like(item: Item, material: Material) -> list[Item]:
    """Those first that neither their shape, their register nor their level would rule out."""

    def oddness(other: Item) -> tuple[bool, int]:
        level_gap = abs(other.level.rank - item.level.rank) if other.level and item.level else 0
        return _is_phrase(other) != _is_phrase(item), level_gap + 2 * (other.category != item.category)

    pool = list(_bank_by_part_of_speech(material.lexicon).get(item.part_of_speech, {}).values())
    return sorted(material.rng.sample(pool, min(len(pool), _BANK_ITEMS_TRIED)), key=oddness)


def _is_phrase(item: Item) -> bool:
    return " " in item.english


@lru_cache(maxsize=2)
def _bank_by_part_of_speech(lexicon: Lexicon) -> dict[str, dict[str, Item]]:
    pools: dict[str, dict[str, Item]] = defaultdict(dict)
    for item in lexicon.bank.items:
        pools[item.part_of_speech][item.english] = item
    return dict(pools)


@cache
def _confusion_groups() -> dict[str, list[str]]:
    groups = (line.split() for line in data_files.lines(__package__, "confusions.txt"))
    return {word: [other for other in group if other != word] for group in groups for word in group}
