"""Takes in a speaking report that the learner pastes, and answers with its diagnosis."""

from telegram import Update

from coach.speaking.diagnosis import diagnose
from coach.speaking.fixes import bare_expression
from coach.speaking.identity import fingerprint
from coach.speaking.outcomes import Held, Recorded, Rejected
from coach.speaking.service import Pasted
from handlers.cards import add
from handlers.kit.buttons import StaleButton, button, keyboard, number
from handlers.kit.context import Context, message_of
from handlers.kit.markup import escape, lines
from handlers.kit.sending import send, set_buttons, toast
from handlers.speaking.amend import UNDO
from handlers.speaking.diagnosis_text import diagnosis_text, scores_text

CONFIRM, DISCARD, SAVE_EXPRESSIONS = "speak_confirm", "speak_discard", "speak_save"
_DISCARD = button("不要这份了", DISCARD)
_ROUND_IS_OPEN = "\n刚才那道题还等着你回答；不想答了就发 /stop。"


async def takes_report(update: Update, context: Context, text: str) -> bool:
    """Answer the text if it is a speaking report or part of one, and return whether it was."""
    outcome = await context.coach.speaking.paste(context.turn, text)
    if isinstance(outcome, Held | Rejected):
        await context.coach.reception.invite_edit(context.turn, message_of(update).id)
    if outcome:
        await _answer(update, context, outcome)
    return outcome is not None


async def on_confirm(update: Update, context: Context, value: str) -> None:
    outcome = await context.coach.speaking.confirm_prose(context.turn, value)
    if outcome is None:
        raise StaleButton
    await toast(update)
    await set_buttons(update, None)
    await _answer(update, context, outcome)


async def on_discard(update: Update, context: Context, _value: str) -> None:
    await context.coach.speaking.discard_draft(context.turn)
    await toast(update, "已丢弃")
    await set_buttons(update, None)


async def on_save_expressions(update: Update, context: Context, value: str) -> None:
    sessions, wanted = await context.coach.speaking.sessions(context.turn), number(value)
    expressions = next((session.expressions for session in sessions if session.number == wanted), ())
    if not expressions:
        raise StaleButton
    await toast(update)
    await add.on_add(update, context, "\n".join(map(bare_expression, expressions)))


async def _answer(update: Update, context: Context, outcome: Pasted) -> None:
    match outcome:
        case Recorded():
            await _recorded(update, context, outcome)
        case Held(None):
            text = "收到报告的一部分，先替你留着，还没有记录：缺少最后的数据行（DATA BLOCK）。请把剩下的贴过来。"
            await send(update, text, keyboard([_DISCARD]))
        case Held(scores) if scores:
            text = lines(
                "这份报告缺少最后的数据行（DATA BLOCK），还没有记录。把剩下的贴过来，或者就用正文里的分数：",
                "",
                f"{scores.date}",
                scores_text(scores),
            )
            await send(update, text, keyboard([button("就按这些分数记录", CONFIRM, fingerprint(scores)), _DISCARD]))
        case Rejected(is_template=True):
            text = "这是还没填写的模板，没有记录。请把它发给语音助手，聊完后再把助手写好的报告贴回来。"
            await send(update, text)
        case Rejected(problems, is_held=is_held):
            advice = "内容先替你留着：重贴整份报告，或者只发改对的值（写成 grammar=5 这样）就行。"
            text = lines("这份报告没有记录：", *(f"• {escape(one)}" for one in problems), advice if is_held else None)
            await send(update, text, keyboard([_DISCARD] if is_held else []))


async def _recorded(update: Update, context: Context, outcome: Recorded) -> None:
    speaking = context.coach.speaking
    sessions, chosen = await speaking.sessions(context.turn), await speaking.preferences(context.turn)
    if outcome.repeated:
        await send(update, f"这份报告已经记过了（第 {_listed(outcome.repeated)} 次），没有重复记录。")
    *others, last = sorted((*outcome.added, *outcome.completed)) or [0]
    if not 0 < last <= len(sessions):
        return
    diagnosis = diagnose(sessions[:last])
    text = lines(
        f"已记录第 {_listed(others)} 次，下面是最后一份。" if others else None,
        f"这部分已经补进第 {last} 次的记录。" if last in outcome.completed else None,
        diagnosis_text(diagnosis, in_english=chosen.in_english),
        _ROUND_IS_OPEN if await context.coach.rounds.is_open(context.turn) else None,
    )
    markup = keyboard(
        [button("看趋势", "trend")] if diagnosis.offers_trend else [],
        [
            button("下次的提示词", "speak"),
            *([button("把表达存成卡片", SAVE_EXPRESSIONS, last)] if diagnosis.session.expressions else []),
        ],
        [
            button("修改这次记录", "amend", last),
            *([button("不是这一次的", UNDO, outcome.amendment_id)] if outcome.amendment_id else []),
        ],
    )
    await send(update, text, markup)


def _listed(numbers: list[int] | tuple[int, ...]) -> str:
    return "、".join(map(str, numbers))
