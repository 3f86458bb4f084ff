"""The placement test: a word and four meanings, each word as hard as the answers so far call for."""

import asyncio
from bisect import bisect
from dataclasses import dataclass, replace
from random import Random

from coach.cards.books.vocabulary_size import known_rank, midpoint, vocabulary_size
from coach.lexicon.books import written_words
from coach.lexicon.lexicon import Lexicon
from coach.lexicon.locate import card_key
from coach.turn import Turn
from domain.books import BookPlan
from domain.cards import Item
from store import books, offers
from store.database import Tx

QUESTIONS, OPTIONS = 20, 4
_NEIGHBOURS = 120  # on each side of the rank that is sought
_PARTS = ("n", "v", "adj")


@dataclass(frozen=True)
class PlacementQuestion:
    english: str
    rank: int
    options: tuple[str, ...]
    right: int
    chosen: int | None = None  # OPTIONS stands for 不认识

    @property
    def is_right(self) -> bool:
        return self.chosen == self.right


@dataclass(frozen=True)
class Placement:
    questions: tuple[PlacementQuestion, ...]
    id: int = 0

    @property
    def is_over(self) -> bool:
        return self.questions[-1].chosen is not None


async def begin(turn: Turn, lexicon: Lexicon) -> Placement:
    test = Placement((await asyncio.to_thread(_next_question, lexicon, (), Random(f"{turn.key}:{turn.now}")),))

    async def write(tx: Tx) -> Placement:
        return replace(test, id=await offers.add(tx, turn.learner_id, test, turn.now))

    return await turn.once("begin placement", Placement, write)


async def answer(turn: Turn, lexicon: Lexicon, test_id: int, number: int, chosen: int) -> Placement | None:
    """None unless that question, counted from 1, is the open one. The last answer stores the result."""

    async def write(tx: Tx) -> Placement | None:
        test = await offers.find(tx, turn.learner_id, test_id, Placement)
        if test is None or test.is_over or number != len(test.questions) or chosen > OPTIONS:
            return None
        asked = (*test.questions[:-1], replace(test.questions[-1], chosen=chosen))
        if len(asked) < QUESTIONS:
            asked += (await asyncio.to_thread(_next_question, lexicon, asked, Random(f"{turn.key}:{turn.now}")),)
        else:
            await _store_result(tx, turn.learner_id, asked)
        await offers.replace(tx, test_id, Placement(asked))
        return Placement(asked, test_id)

    return await turn.once("answer placement", Placement | None, write)


async def _store_result(tx: Tx, learner_id: int, asked: tuple[PlacementQuestion, ...]) -> None:
    """A missed word is taught however common it is. A right answer may be a guess, so it marks nothing."""
    middle, plan = _midpoint(asked), await books.plan_of(tx, learner_id) or BookPlan()
    await books.save_plan(
        tx, learner_id, replace(plan, vocabulary=vocabulary_size(middle), known_rank=known_rank(middle))
    )
    await books.mark(tx, learner_id, {card_key(one.english): False for one in asked if not one.is_right})


def _midpoint(asked: tuple[PlacementQuestion, ...]) -> float:
    return midpoint([(question.rank, question.is_right) for question in asked])


def _next_question(lexicon: Lexicon, asked: tuple[PlacementQuestion, ...], rng: Random) -> PlacementQuestion:
    words = written_words()
    at = bisect(words, _midpoint(asked), key=lambda word: word.rank)
    taken = {question.english for question in asked}
    near = [word for word in words[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS] if word.english not in taken]
    rng.shuffle(near)
    by_part: dict[str, list[tuple[Item, int]]] = {part: [] for part in _PARTS}
    for word in near:
        item = lexicon.item_for(word.english, {})
        if not (item and item.english == word.english and item.english.islower() and item.part_of_speech in by_part):
            continue
        group = by_part[item.part_of_speech]
        if not any(_shares_character(item, other) or lexicon.are_synonyms(other.english, item) for other, _ in group):
            group.append((item, word.rank))
        if len(group) == OPTIONS:
            (target, rank), options = group[0], rng.sample([item.chinese for item, _ in group], OPTIONS)
            return PlacementQuestion(target.english, rank, tuple(options), options.index(target.chinese))
    raise LookupError("too few words of one part of speech")


def _shares_character(item: Item, other: Item) -> bool:
    return bool((set(item.chinese) & set(other.chinese)) - set("的使；…（）"))
