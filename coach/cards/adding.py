"""/add: from what the learner typed to saved cards."""

import asyncio
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from wordfreq import zipf_frequency

from coach.cards.add_request import AddRequest, Wanted, parse_add
from coach.cards.saving import SavedCards, save_items
from coach.cards.writer import CardWriter
from coach.checker.legibility import is_legible
from coach.lexicon.capitals import spelled_so
from coach.lexicon.lexicon import Entry, Lexicon
from coach.practice.gate import Gate
from coach.text.language import CHINESE, english_words
from coach.turn import Turn
from domain.cards import CardType, Item
from domain.findings import Strictness, Verdict
from store import learners
from store.database import Tx

_LONGEST_TEXT = 300
_LONGEST_ACRONYM, _KNOWN_ZIPF = 5, 2.5


@dataclass(frozen=True)
class Doubtful:
    """Not saved: it may be misspelt, or it is not English."""

    item: Item
    suggestions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Added:
    saved: SavedCards
    doubtful: tuple[Doubtful, ...] = ()
    other_senses: tuple[Item, ...] = ()  # of a word added alone


@dataclass(frozen=True)
class FaultySentence:
    """Not saved yet, so that the learner does not learn a mistake by heart."""

    item: Item
    verdict: Verdict


@dataclass
class _Found:
    items: list[Item] = field(default_factory=list)
    doubtful: list[Doubtful] = field(default_factory=list)
    other_senses: tuple[Item, ...] = ()


class Adder:
    def __init__(self, lexicon: Lexicon, writer: CardWriter, gate: Gate) -> None:
        self._lexicon = lexicon
        self._writer = writer
        self._gate = gate

    async def parse(self, text: str) -> AddRequest:
        return await asyncio.to_thread(parse_add, text, lambda phrase: self._lexicon.look_up(phrase) is not None)

    async def add(self, turn: Turn, request: AddRequest) -> Added | FaultySentence:
        found = await asyncio.to_thread(self._find_all, request.wanted)
        if len(found.items) == 1 and found.items[0].type is CardType.SENTENCE:
            verdict, _ = await self._gate.judge_sentence(turn, found.items[0].english)
            if verdict.is_mistaken:
                return FaultySentence(found.items[0], verdict)
        added = await self.save(turn, found.items, request.tags)
        is_alone = len(request.wanted) == 1
        return replace(added, doubtful=tuple(found.doubtful), other_senses=found.other_senses if is_alone else ())

    async def save(self, turn: Turn, items: Sequence[Item], tags: Sequence[str] = ()) -> Added:
        """Due tomorrow."""
        if recalled := await turn.recall("add", SavedCards):
            return Added(recalled)
        completed = await self._writer.complete(turn, items)

        async def write(tx: Tx) -> SavedCards:
            learner = await learners.get(tx, turn.learner_id)
            return await save_items(tx, learner, completed, turn.now, due_in_days=1, tags=tags)

        return Added(await turn.once("add", SavedCards, write))

    def _find_all(self, wanted: Sequence[Wanted]) -> _Found:
        found = _Found()
        for one in wanted:
            entry = None if one.is_sentence else self._lexicon.look_up(one.english)
            if (exact := spelled_so(one.english)) and not (entry and entry.item.english == one.english):
                entry = Entry(exact)  # "May" is not "may"
            own = Item(one.english, one.chinese, CardType.SENTENCE if one.is_sentence else CardType.WORD)
            if entry:
                found.items.append(_as_given(entry, one.chinese) if one.chinese else entry.item)
                found.other_senses = () if one.chinese else entry.other_senses
            elif self._is_english(one):
                found.items.append(own)
            else:
                found.doubtful.append(Doubtful(own, self._respellings(one.english)))
        return found

    def _is_english(self, wanted: Wanted) -> bool:
        words = english_words(wanted.english)
        if not words or len(wanted.english) > _LONGEST_TEXT or CHINESE.search(wanted.english):
            return False
        if wanted.is_sentence:
            return is_legible(Verdict(wanted.english, Strictness.NATURAL))
        if wanted.chinese:  # the learner knows what it means, so only a likely slip stops it
            return not self._respellings(wanted.english)
        return all(map(self._is_word, words))

    def _is_word(self, word: str) -> bool:
        is_acronym = word.isupper() and len(word) <= _LONGEST_ACRONYM and zipf_frequency(word, "en") >= _KNOWN_ZIPF
        unaccented = unicodedata.normalize("NFKD", word).encode("ascii", "ignore").decode()
        return is_acronym or self._lexicon.is_word(unaccented)

    def _respellings(self, english: str) -> tuple[str, ...]:
        unknown = [word for word in english_words(english) if not self._is_word(word)]
        if len(unknown) != 1:
            return ()
        return tuple(english.replace(unknown[0], right) for right in self._lexicon.suggest(unknown[0])[:3])


def _as_given(entry: Entry, chinese: str) -> Item:
    """With the learner's own meaning, and the example of the sense that they gave."""
    given = (sense for sense in (entry.item, *entry.other_senses) if _shares_gloss(sense, chinese))
    return in_sense(next(given, entry.item), chinese)


def _shares_gloss(item: Item, chinese: str) -> bool:
    return any(gloss and gloss in chinese for gloss in item.chinese.split("；"))


def in_sense(item: Item, chinese: str, part_of_speech: str | None = None) -> Item:
    """The item with another meaning. What was written for the old one stays only if the two share a gloss."""
    if _shares_gloss(item, chinese):
        return replace(item, chinese=chinese, part_of_speech=part_of_speech or item.part_of_speech)
    return Item(item.english, chinese, item.type, item.category, item.level, part_of_speech or "", item.pronunciation)
