"""Rounds of dictation and shadowing."""

import asyncio
from dataclasses import dataclass, replace
from random import Random

from wordfreq import zipf_frequency

from coach.clarity.rating import CLEAR_WORD, Clarity
from coach.exercises import sentences
from coach.exercises.drill_steps import advance, drill_at, log_result, take_step
from coach.exercises.opening import Step, find, keep_open
from coach.lexicon.lexicon import Lexicon
from coach.questions.marking.dictation import Dictated, Slip, mark_dictation
from coach.text.wording import FUNCTION_WORDS, content_words
from coach.turn import Turn
from domain.cards import Item
from domain.exercises import Drill, ExerciseKind, Sentence
from store import learners
from store.database import Tx

DEFAULT_SIZE, LARGEST_SIZE = 5, 20
_HALF_RIGHT = 50
_MOST_UNCLEAR, _MOST_TO_SAVE = 2, 4


@dataclass(frozen=True)
class Moved:
    """The drill after a step."""

    drill: Drill
    dictated: Dictated | None = None  # the mark of the sentence before, if it was written down
    chinese: str = ""  # of that sentence

    @property
    def is_over(self) -> bool:
        return self.drill.step >= len(self.drill.sentences)


@dataclass(frozen=True)
class Shadowed:
    drill: Drill
    clarity: Clarity
    earlier_best: int | None

    @property
    def least_clear(self) -> list[str]:
        """Small words are swallowed by everyone, and say little alone, so they come last."""
        unclear = {word.word.lower(): word for word in self.clarity.words if word.score < CLEAR_WORD}
        ranked = sorted(unclear.values(), key=lambda word: (word.word.lower() in FUNCTION_WORDS, word.score))
        return [word.word for word in ranked[:_MOST_UNCLEAR]]


class Drills:
    """A method gives None for a step that has passed."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    async def start(self, turn: Turn, kind: ExerciseKind, size: int | None = None, own: str = "") -> Drill:
        """Asked for again with no size, an open drill goes on. `own` is a sentence of the learner's choice."""

        async def write(tx: Tx) -> Drill:
            drill = None if size or own else await find(tx, turn, kind, Drill)
            if drill is None:
                learner, rng = await learners.get(tx, turn.learner_id), Random(f"{turn.key}:{turn.now}")
                bank, count = self._lexicon.bank.items, size or DEFAULT_SIZE
                chosen = [Sentence(own)] if own else await sentences.choose(tx, turn, learner, bank, count, rng)
                drill = Drill(rng.getrandbits(40), tuple(chosen))
            await keep_open(tx, turn, kind, drill)
            return drill

        return await turn.once("start drill", Drill, write)

    async def at(self, turn: Turn, step: Step) -> Drill | None:
        async with turn.read() as tx:
            return await drill_at(tx, turn, step)

    async def repeats_last(self, turn: Turn, step: Step, answer: str) -> bool:
        """Whether this is the sentence before, sent twice or written out again, which must not fail the open one."""
        drill = await self.at(turn, step)
        if drill is None or drill.step == 0:
            return False
        last, open_ = [
            (await asyncio.to_thread(mark_dictation, sentence.english, answer, self._lexicon)).score
            for sentence in drill.sentences[drill.step - 1 : drill.step + 1]
        ]
        return open_ < _HALF_RIGHT <= last

    async def write_down(self, turn: Turn, step: Step, answer: str) -> Moved | None:
        """An empty answer gives the sentence up."""
        if (open_ := await self.at(turn, step)) is None:
            recalled: Moved | None = await turn.recall("drill", Moved | None)
            return recalled
        dictated = await asyncio.to_thread(mark_dictation, open_.sentence.english, answer, self._lexicon)

        async def act(tx: Tx, drill: Drill) -> Moved:
            await log_result(tx, turn, step, drill, dictated.score)
            return Moved(await advance(tx, turn, step, drill, dictated.score), dictated, drill.sentence.chinese)

        return await take_step(turn, step, Moved, act)

    async def missed_items(self, dictated: Dictated, chinese: str) -> list[Item]:
        """Cards for the words that were missed, the rarest first, with this sentence as their example."""
        missed = (dictated.said(word) for word in dictated.slips if word.slip is not Slip.ADDED)
        worth = [word for word in missed if content_words(word) and "'" not in word]
        worth.sort(key=lambda word: zipf_frequency(word, "en"))
        entries = [await asyncio.to_thread(self._lexicon.look_up, word) for word in worth[:_MOST_TO_SAVE]]
        items = (replace(e.item, example=dictated.sentence, example_chinese=chinese, faulty="") for e in entries if e)
        return list({item.english: item for item in items}.values())

    async def recall_try(self, turn: Turn) -> Shadowed | None:
        """Ask before listening, so that a replay does not listen again."""
        recalled: Shadowed | None = await turn.recall("drill", Shadowed | None)
        return recalled

    async def say_back(self, turn: Turn, step: Step, clarity: Clarity) -> Shadowed | None:
        """The sentence stays open for another try, and its best one counts in the round."""

        async def act(tx: Tx, drill: Drill) -> Shadowed:
            await log_result(tx, turn, step, drill, clarity.score)
            tried = replace(drill, best=max(drill.best or 0, clarity.score), word="")
            await keep_open(tx, turn, step.kind, tried)
            return Shadowed(tried, clarity, drill.best)

        return await take_step(turn, step, Shadowed, act)

    async def single_out(self, turn: Turn, step: Step, word: str) -> Drill | None:
        """The next voice note may be this word alone."""

        async def act(tx: Tx, drill: Drill) -> Drill:
            await keep_open(tx, turn, step.kind, chosen := replace(drill, word=word))
            return chosen

        return await take_step(turn, step, Drill, act)

    async def move_on(self, turn: Turn, step: Step) -> Moved | None:
        async def act(tx: Tx, drill: Drill) -> Moved:
            return Moved(await advance(tx, turn, step, drill, drill.best))

        return await take_step(turn, step, Moved, act)

    async def stop(self, turn: Turn, step: Step) -> Moved | None:
        async def act(tx: Tx, drill: Drill) -> Moved:
            cut = replace(drill, sentences=drill.sentences[: drill.step + 1])
            return Moved(await advance(tx, turn, step, cut, drill.best))

        return await take_step(turn, step, Moved, act)
