"""The word list that admins give a group, and members copy into their own cards."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from coach.cards.add_request import parse_add
from coach.cards.adding import in_sense
from coach.lexicon.lexicon import Lexicon
from coach.lexicon.locate import card_key
from coach.reminders.preferences import start_by_default
from coach.scheduling.backlog import due_at_once
from coach.scheduling.study_day import study_day
from coach.text.language import CHINESE, english_words
from coach.transfer.format import Setting
from coach.transfer.pipeline.reading import read_upload
from coach.translation.terms import Terms
from coach.turn import Turn
from domain.cards import Card, CardType, Item, Progress
from domain.groups import Group
from domain.learner import Learner
from store import group_words, learners
from store.database import Tx

MOST_WORDS = 5000
_LONGEST_ENGLISH = 300
_SHOWN = 30
_COPIED_AT_ONCE = 250  # in one write, so that a long list never holds the database for long


@dataclass(frozen=True)
class Found:
    items: tuple[Item, ...] = ()
    unknown: tuple[str, ...] = ()  # no meaning was given or found
    broken: int = 0  # rows of a file that could not be read


@dataclass(frozen=True)
class Extended:
    first_added: tuple[Item, ...]
    added: int
    had: int
    no_room_for: int
    ids: tuple[int, int]  # the first and last that were added


@dataclass(frozen=True)
class Listing:
    latest: tuple[Item, ...]
    total: int
    last_id: int


class WordList:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._copying = asyncio.Lock()  # a whole class taps at once

    async def in_text(self, group: Group, text: str) -> Found:
        def find() -> Found:
            request = parse_add(text, lambda phrase: self._lexicon.look_up(phrase) is not None)
            if request.paragraph:
                return self._explained(self._lexicon.hard_words_in(request.paragraph, group.band.ceiling))
            if request.may_be_list:
                return self._explained([Item(word) for word in request.wanted[0].english.split()])
            kinds = {True: CardType.SENTENCE, False: CardType.WORD}
            return self._explained([Item(one.english, one.chinese, kinds[one.is_sentence]) for one in request.wanted])

        return await asyncio.to_thread(find)

    async def in_file(self, turn: Turn, group: Group, name: str, content: bytes) -> Found:
        """Only the words are taken, and none of the history that the file may hold. Raises `Unreadable`."""
        nobody = Learner(0, turn.now, group.timezone)

        # A group keeps few words, so a small host's limits are enough on any host.
        setting = Setting(nobody, turn.now, study_day(turn.now, group.timezone), is_small_host=True)

        def find() -> Found:
            bundle = read_upload(name, content, setting)
            return replace(self._explained([card.item for card in bundle.cards]), broken=len(bundle.skipped))

        return await asyncio.to_thread(find)

    async def meanings(self, term: str) -> list[Item]:
        """From English or from Chinese, for a member who asks. Nothing is saved."""
        if CHINESE.search(term):
            return await asyncio.to_thread(Terms(self._lexicon).cards_for, term)
        entry = await asyncio.to_thread(self._lexicon.look_up, term)
        return [entry.item] if entry else []

    async def extend(self, turn: Turn, group: Group, items: Sequence[Item]) -> Extended:
        by_key: dict[str, Item] = {}
        for item in items:
            by_key.setdefault(card_key(item.english), item)

        async def write(tx: Tx) -> Extended:
            known = set(await group_words.keys(tx, group.id))
            new = [key for key in by_key if key not in known]
            fitting = {key: by_key[key] for key in new[: max(MOST_WORDS - len(known), 0)]}
            ids = await group_words.add(tx, group.id, fitting) or [0]
            first = tuple(fitting.values())[:_SHOWN]
            return Extended(first, len(fitting), len(by_key) - len(new), len(new) - len(fitting), (ids[0], ids[-1]))

        return await turn.once("group words", Extended, write)

    async def listing(self, turn: Turn, group: Group) -> Listing:
        async with turn.read() as tx:
            keys = await group_words.keys(tx, group.id)
            latest = await group_words.with_keys(tx, group.id, keys[-_SHOWN:])
            return Listing(tuple(latest.values()), len(keys), await group_words.last_id(tx, group.id))

    async def remove(self, turn: Turn, group: Group, words: Sequence[str]) -> int:
        keys = [card_key(word) for word in words]
        return await turn.once("group words", int, lambda tx: group_words.remove_keys(tx, group.id, keys))

    async def remove_between(self, turn: Turn, group: Group, first: int, last: int) -> int:
        return await turn.once("group words", int, lambda tx: group_words.remove_between(tx, group.id, first, last))

    async def copy(self, turn: Turn, group: Group) -> int:
        """As with /add: due tomorrow, and of a long list only one day's share. Gives how many were new to them."""
        async with turn.read() as tx:
            learner = await learners.get(tx, turn.learner_id)
            lacked = await group_words.lacked_by(tx, group.id, learner.id)
            today = study_day(turn.now, learner.timezone)
            soon = set(lacked[: await due_at_once(tx, learner, today, len(lacked))])
        for start in range(0, len(lacked), _COPIED_AT_ONCE):
            async with self._copying, turn.database.write() as tx:
                items = await group_words.with_keys(tx, group.id, lacked[start : start + _COPIED_AT_ONCE])
                copies = {
                    key: Card(0, item, Progress(today + timedelta(1) if key in soon else None), today, group.title)
                    for key, item in items.items()
                }
                await group_words.copy_to(tx, learner.id, copies)
                await start_by_default(tx, learner, turn.now)
        return len(lacked)

    def _explained(self, given: Sequence[Item]) -> Found:
        items = [self._completed(item) for item in given]
        return Found(tuple(filter(_is_usable, items)), tuple(item.english for item in items if not _is_usable(item)))

    def _completed(self, item: Item) -> Item:
        """The teacher's own meaning and example stand."""
        entry = None if item.type is CardType.SENTENCE else self._lexicon.look_up(item.english)
        if entry is None:
            return item
        known = in_sense(entry.item, item.chinese) if item.chinese else entry.item
        own = {"example": item.example, "example_chinese": item.example_chinese, "faulty": item.faulty}
        known = replace(known, **own) if item.example else known  # type: ignore[arg-type]
        return replace(known, note=item.note or known.note)


def _is_usable(item: Item) -> bool:
    is_english = bool(english_words(item.english)) and not CHINESE.search(item.english)
    return bool(item.chinese) and is_english and len(item.english) <= _LONGEST_ENGLISH
