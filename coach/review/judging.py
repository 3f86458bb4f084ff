"""Judge a typed answer in a round. A sentence of the learner's own is marked, and then its English is checked."""

import asyncio
from dataclasses import dataclass, replace

from coach.lexicon.lexicon import Lexicon
from coach.patterns import describe
from coach.practice.gate import Gate
from coach.questions.marking import mark
from coach.text.wording import straight_apostrophes
from coach.turn import Turn
from domain.findings import Category, Verdict
from domain.questions import Format, Mark, Result
from domain.rounds import OpenQuestion

_MOST_TRIES = 3


@dataclass(frozen=True)
class Judgement:
    mark: Mark
    correction: Verdict | None = None


async def judge(turn: Turn, current: OpenQuestion, answer: str, lexicon: Lexicon, gate: Gate) -> Judgement:
    found = await asyncio.to_thread(mark, current.question, current.item, answer, lexicon)
    if found.result is Result.NEAR_MISS and describe(current.slot.pattern or "").category is Category.SPELLING:
        return Judgement(replace(found, result=Result.WRONG))  # here the spelling is the question
    if found.result is Result.TRY_AGAIN and current.tries + 1 >= _MOST_TRIES:
        return Judgement(Mark(Result.SELF_RATE, "先看答案吧，自己打个分。"))
    if found.result is not Result.SELF_RATE or current.question.format not in (Format.MAKE_SENTENCE, Format.SITUATION):
        return Judgement(found)
    verdict, endpoint_agreed = await gate.judge_sentence(turn, straight_apostrophes(answer))
    if verdict.is_mistaken:
        return Judgement(Mark(Result.WRONG, pattern=verdict.findings[0].pattern), verdict)
    if not verdict.complete:
        return Judgement(Mark(Result.SELF_RATE, "这句可能有问题，但我拿不准该怎么改。对照例句，自己打个分。"))
    # Alone, the local checker cannot tell whether the item was used in its sense.
    return Judgement(
        Mark(Result.RIGHT) if endpoint_agreed else Mark(Result.SELF_RATE, "没发现语法问题。对照例句，自己打个分。")
    )
