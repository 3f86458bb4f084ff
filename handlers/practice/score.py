"""/score: marks for a sentence. It is not practice, so nothing is stored."""

from telegram import Update

from coach.checker.legibility import is_legible
from coach.text.language import english_part, english_words
from domain.events import Assessment
from domain.findings import Scores
from handlers.kit.buttons import button, keyboard
from handlers.kit.context import Context, occasion_of
from handlers.kit.markup import bold, escape, lines, shorten
from handlers.kit.sending import send, toast, typing
from handlers.practice.correction_block import correction_block

SCORE_LAST = "score_last"
_DOUBTED = "这句读起来有问题，但我拿不准该怎么改。换个说法再试试？"
_NOT_ENGLISH = "打分需要一句英文，例如：/score I have been to Beijing twice."


async def on_score(update: Update, context: Context, argument: str) -> None:
    if not argument:
        await context.coach.reception.await_argument(context.turn, "score")
        has_last = await context.coach.gate.latest(context.turn)
        await send(update, "把要打分的英文发给我。", keyboard([button("给上一句打分", SCORE_LAST)] if has_last else []))
        return
    text = english_part(argument)
    if not english_words(text):
        await send(update, _NOT_ENGLISH)
        return
    async with typing(update):
        assessment = await context.coach.gate.assess(context.turn, text, occasion_of(update, context))
    await send(update, _report(assessment) if is_legible(assessment.verdict) else _NOT_ENGLISH)


async def on_score_last(update: Update, context: Context, _value: str) -> None:
    await toast(update)
    assessment = await context.coach.gate.latest(context.turn)
    await send(update, _report(assessment) if assessment else _NOT_ENGLISH)


def score_line(scores: Scores) -> str:
    return f"语法 {scores.grammar} · 词汇 {scores.vocabulary} · 地道 {scores.naturalness} · 清晰 {scores.clarity}"


def _report(assessment: Assessment) -> str:
    verdict = assessment.verdict
    unmended = [finding for finding in verdict.tolerated if finding not in verdict.mended]
    small_points = "；".join(dict.fromkeys(finding.reason for finding in unmended[:5]))
    return lines(
        escape(shorten(verdict.text, 200)),
        "",
        bold(f"总分 {assessment.scores.total}"),
        score_line(assessment.scores),
        "",
        correction_block(verdict) if verdict.blocked else None,
        f"还可以注意：{escape(small_points)}。" if small_points else None,
        _DOUBTED if verdict.complete is False and not verdict.blocked else None,
        None if verdict.blocked or small_points or verdict.complete is False else "没有发现问题。",
    )
