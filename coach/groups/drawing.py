"""Choosing a round's questions: the patterns that members share, the group's word list, then the bank."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from random import Random

from coach.groups.questions import about_item, about_pattern
from coach.lexicon.lexicon import Lexicon
from coach.lexicon.locate import card_key
from coach.patterns import drills
from domain.cards import Item
from domain.groups import Group, PollQuestion
from store import group_members, group_rounds, group_words
from store.database import Database

_PATTERN_SHARE = 0.4
_REMEMBERED_ROUNDS, _SENTENCE_RESTS_FOR_ROUNDS = 60, 10
_LISTED_TRIED = 100
# In a smaller group, a question on one member's own mistake could be traced to them.
_CROWD = 5


class Drawer:
    def __init__(self, lexicon: Lexicon, rng: Random) -> None:
        self._lexicon = lexicon
        self._rng = rng

    async def draw(self, database: Database, group: Group, size: int) -> tuple[PollQuestion, ...]:
        async with database.read() as tx:
            earlier = await group_rounds.recent(tx, group.id, _REMEMBERED_ROUNDS)
            rounds_ago = {
                card_key(question.subject): age
                for age, round_ in reversed(list(enumerate(earlier)))
                for question in round_.questions[: round_.asked]
            }
            is_crowd = await group_members.count(tx, group.id) >= _CROWD
            patterns = await group_members.shared_patterns(tx, group.id, 1 if is_crowd else 2)
            keys = self._longest_unasked(await group_words.keys(tx, group.id), rounds_ago)[:_LISTED_TRIED]
            by_key = await group_words.with_keys(tx, group.id, keys)
        listed = [by_key[key] for key in keys if key in by_key]
        return await asyncio.to_thread(self._choose, group, size, patterns, listed, rounds_ago)

    def _choose(
        self, group: Group, size: int, patterns: Mapping[str, int], listed: Sequence[Item], ago: Mapping[str, int]
    ) -> tuple[PollQuestion, ...]:
        places = int(_PATTERN_SHARE * size + self._rng.random())  # so that the one daily question is sometimes one
        on_patterns = islice(self._on_patterns(patterns, ago), places)
        on_items = (
            about_item(item, listed, self._lexicon, self._rng) for item in chain(listed, self._bank(group, ago))
        )
        chosen: dict[str, PollQuestion] = {}
        for question in filter(None, chain(on_patterns, on_items)):
            chosen.setdefault(card_key(question.subject), question)
            if len(chosen) == size:
                break
        return tuple(self._rng.sample(list(chosen.values()), len(chosen)))

    def _on_patterns(self, members_with: Mapping[str, int], ago: Mapping[str, int]) -> Iterator[PollQuestion]:
        """One for each, the most widely shared first."""
        for pattern in sorted(members_with, key=lambda pattern: (-members_with[pattern], self._rng.random())):
            by_key = {card_key(drill.right): drill for drill in drills(pattern)}
            rested = [key for key in by_key if ago.get(key, _REMEMBERED_ROUNDS) >= _SENTENCE_RESTS_FOR_ROUNDS]
            made = (about_pattern(pattern, by_key[key], self._rng) for key in self._longest_unasked(rested, ago))
            yield from islice(filter(None, made), 1)

    def _bank(self, group: Group, ago: Mapping[str, int]) -> Iterator[Item]:
        by_key = {card_key(item.english): item for item in self._lexicon.bank.items if item.level is group.band.ceiling}
        yield from (by_key[key] for key in self._longest_unasked(list(by_key), ago))

    def _longest_unasked(self, keys: Sequence[str], ago: Mapping[str, int]) -> list[str]:
        return sorted(keys, key=lambda key: (-ago.get(key, _REMEMBERED_ROUNDS), self._rng.random()))
