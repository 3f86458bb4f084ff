"""Formats and sends the debrief of a mock test."""

from telegram import Update

from coach.exercises.mock_debrief import Debrief
from coach.speaking.diagnosis import diagnose
from domain.findings import Verdict
from handlers.kit.buttons import button, keyboard
from handlers.kit.context import Context
from handlers.kit.markup import bold, escape, lines
from handlers.kit.sending import send
from handlers.practice.correction_block import correction_block
from handlers.speaking.diagnosis_text import diagnosis_text

_MOST_CORRECTIONS = 8
_FULL_LONG_TURN_S = 60
_SLOW_WORDS_A_MINUTE, _FEW_WORDS = 90, 200
_LIMITS = "分数是估计，只看语速、停顿、用词和语法。发音、连贯、互动和听力没有测，记为 NA。"


async def send_debrief(update: Update, context: Context, debrief: Debrief) -> None:
    speaking, session = context.coach.speaking, debrief.session
    if debrief.corrections:
        await send(update, _corrections(debrief.corrections))
    sessions, chosen = await speaking.sessions(context.turn), await speaking.preferences(context.turn)
    text = lines(
        bold(f"模考讲评 · 雅思口语估计 {session.ielts:.1f} 分" if session.ielts else "模考讲评"),
        _timing(debrief),
        f"有 {debrief.unsure_sentences} 句没太听清，没有计分，也没有挑错。" if debrief.unsure_sentences else None,
        "",
        diagnosis_text(diagnose([*sessions[: session.number - 1], session]), in_english=chosen.in_english),
        "",
        _LIMITS,
    )
    markup = keyboard(
        [button("看趋势", "trend"), button("修改这次记录", "amend", session.number)],
        [button("再考一次", "mock"), button("练跟读", "shadow")],
    )
    await send(update, text, markup)


def _corrections(verdicts: tuple[Verdict, ...]) -> str:
    shown, rest = verdicts[:_MOST_CORRECTIONS], len(verdicts) - _MOST_CORRECTIONS
    return lines(
        bold("可以改的句子"),
        *(f"\n🎤 {escape(verdict.text)}\n{correction_block(verdict)}" for verdict in shown),
        f"\n另有 {rest} 句，见 /mistakes。" if rest > 0 else None,
    )


def _timing(debrief: Debrief) -> str | None:
    if (fluency := debrief.fluency) is None:
        return None
    minutes = fluency.seconds / 60
    pace = round(fluency.words / minutes)
    return lines(
        f"共说了 {minutes:.1f} 分钟，每分钟 {pace} 个词、停顿 {fluency.pauses / minutes:.0f} 次。"
        + ("语速偏慢，先争取每分钟 100 个词。" if pace < _SLOW_WORDS_A_MINUTE else ""),
        f"一共只有 {fluency.words} 个词，回答太短会拉低每一项：答完再加一个原因或例子。"
        if fluency.words < _FEW_WORDS
        else None,
        f"Part 2 讲了 {debrief.long_turn_s} 秒，考试要讲 1–2 分钟：题卡上每一点都说两三句。"
        if debrief.long_turn_s < _FULL_LONG_TURN_S
        else None,
    )
