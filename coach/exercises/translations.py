"""Rounds of translation from Chinese. An answer is right if it passes the gate and says the same."""

import asyncio
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random

from coach.checker.legibility import is_legible
from coach.engines.metered import MeteredEndpoint
from coach.exercises import translation_sentences
from coach.exercises.drill_steps import advance, drill_at, log_result, take_step
from coach.exercises.drills import DEFAULT_SIZE
from coach.exercises.opening import Step, find, keep_open
from coach.exercises.same_meaning import endpoint_comparison, is_model_answer, surely_same
from coach.lexicon.lexicon import Lexicon
from coach.practice.gate import Gate, Occasion
from coach.progress import mistake_bank
from coach.progress.recording import record_written
from coach.progress.retests import save_retest
from coach.scheduling.study_day import study_day
from coach.turn import Turn
from domain.exercises import Drill, ExerciseKind, Sentence
from domain.findings import Verdict
from domain.mistakes import Origin
from store import learners, mistakes, waivers
from store.database import Tx

_KIND = ExerciseKind.TRANSLATION


class Mark(StrEnum):
    RIGHT = "right"
    FAULTY = "faulty"  # the gate corrected it
    DIFFERENT = "different"  # it says something else
    UNSURE = "unsure"  # the learner is to judge, and the sentence stays open
    GIVEN_UP = "given up"
    ILLEGIBLE = "illegible"  # the sentence stays open


@dataclass(frozen=True)
class Translated:
    mark: Mark
    sentence: Sentence
    drill: Drill  # after this step
    verdict: Verdict | None = None
    reason: str = ""  # the endpoint's, for DIFFERENT


class Translations:
    """A method gives None for a step that has passed."""

    def __init__(self, lexicon: Lexicon, gate: Gate, endpoint: MeteredEndpoint) -> None:
        self._lexicon = lexicon
        self._gate = gate
        self._endpoint = endpoint

    async def start(self, turn: Turn, size: int | None = None) -> Drill:
        """Asked for again with no size, an open round goes on."""

        async def write(tx: Tx) -> Drill:
            drill = None if size else await find(tx, turn, _KIND, Drill)
            if drill is None:
                learner, rng = await learners.get(tx, turn.learner_id), Random(f"{turn.key}:{turn.now}")
                bank, count = self._lexicon.bank.items, size or DEFAULT_SIZE
                chosen = await translation_sentences.choose(tx, turn, learner, bank, count, rng)
                drill = Drill(rng.getrandbits(40), tuple(chosen))
            await keep_open(tx, turn, _KIND, drill)
            return drill

        return await turn.once("start drill", Drill, write)

    async def answer(self, turn: Turn, step: Step, text: str, occasion: Occasion) -> Translated | None:
        recalled: Translated | None = await turn.recall("drill", Translated | None)
        async with turn.read() as tx:
            open_ = await drill_at(tx, turn, step)
        if recalled or open_ is None:
            return recalled
        sentence = open_.sentence
        is_same = await asyncio.to_thread(surely_same, text, sentence, self._lexicon)
        mark, verdict, reason = await self._judge(turn, text, sentence, occasion, is_same=is_same)

        async def act(tx: Tx, drill: Drill) -> Translated:
            learner = await learners.get(tx, turn.learner_id)
            if mark is Mark.FAULTY and verdict:
                await record_written(tx, learner, Origin.TRANSLATION, [verdict], turn.now)
            # Another wording may have gone round the pattern, so only the model's own shows it.
            mistake = await mistakes.find(tx, learner.id, sentence.pattern) if mark is Mark.RIGHT and is_same else None
            if mistake and mistake.due and mistake.due <= study_day(turn.now, learner.timezone):
                await save_retest(tx, learner, sentence.pattern, turn.now, passed=True)
            return Translated(mark, sentence, await _after(tx, turn, step, drill, mark, text), verdict, reason)

        return await take_step(turn, step, Translated, act)

    async def settle(self, turn: Turn, step: Step, mark: Mark) -> Translated | None:
        """The learner gives up, or judges their own answer."""

        async def act(tx: Tx, drill: Drill) -> Translated:
            return Translated(mark, drill.sentence, await _after(tx, turn, step, drill, mark))

        return await take_step(turn, step, Translated, act)

    async def dispute(self, turn: Turn, verdict: Verdict) -> None:
        """我没写错: the mistakes leave the bank, and these edits are never made again."""

        async def write(tx: Tx) -> bool:
            await waivers.add(tx, turn.learner_id, (finding.edit_key for finding in verdict.findings))
            for finding in verdict.findings:
                await mistake_bank.withdraw_written(tx, turn.learner_id, Origin.TRANSLATION, verdict, finding)
            return True

        await turn.once("dispute translation", bool, write)

    async def _judge(
        self, turn: Turn, text: str, sentence: Sentence, occasion: Occasion, *, is_same: bool
    ) -> tuple[Mark, Verdict | None, str]:
        if is_model_answer(text, sentence):
            return Mark.RIGHT, None, ""
        verdict = (await self._gate.assess(turn, text, occasion)).verdict
        if not is_legible(verdict):
            return Mark.ILLEGIBLE, None, ""
        if verdict.is_mistaken:
            return Mark.FAULTY, verdict, ""
        found = None if is_same else await endpoint_comparison(self._endpoint, turn, text, sentence)
        if found and not found.is_same:
            return Mark.DIFFERENT, verdict, found.reason
        return Mark.RIGHT if verdict.is_right and (is_same or found) else Mark.UNSURE, verdict, ""


async def _after(tx: Tx, turn: Turn, step: Step, drill: Drill, mark: Mark, answer: str = "") -> Drill:
    if mark in (Mark.UNSURE, Mark.ILLEGIBLE):
        await keep_open(tx, turn, _KIND, waiting := replace(drill, unjudged=answer if mark is Mark.UNSURE else ""))
        return waiting
    score = 100 * (mark is Mark.RIGHT)
    await log_result(tx, turn, step, drill, score)
    return await advance(tx, turn, step, drill, score)
