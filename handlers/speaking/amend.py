"""/amend: corrects a saved speaking report, by a typed request or step by step with buttons."""

from collections.abc import Iterator, Sequence

from telegram import Update

from coach.speaking.amending import DELETE, TRANSCRIPT, Request, parse_request, value_of
from coach.speaking.data_line import KEYS, NA
from coach.speaking.focus import name_of
from coach.speaking.names import name
from coach.speaking.outcomes import Changed, Rejected, Standing, Unchanged
from coach.speaking.service import AMEND
from domain.speaking import DIMENSIONS, SpeakingSession
from handlers.kit.buttons import StaleButton, button, in_rows, keyboard, number
from handlers.kit.context import Context
from handlers.kit.markup import bold, escape, lines, shorten
from handlers.kit.sending import send, set_buttons, toast
from handlers.speaking.diagnosis_text import scores_text

UNDO = "amend_undo"
_USAGE = lines(
    "可以这样写：",
    "/amend 2 grammar 5（分数）",
    "/amend 2 date 2026-06-14",
    escape("/amend 2 G1 tell -> told（改一条错误）"),
    "/amend 2 G1 删除",
    escape("/amend 2 transcript 听错的词 -> 你说的词"),
    "/amend undo（撤销上一次修改）",
)
_STANDINGS = {
    Standing.ABSENT: "不再算口语错误",
    Standing.SEEN_ONCE: "只出现过一次",
    Standing.ACTIVE: "老毛病，{} 次练习里有",
    Standing.RESOLVED: "已经改掉",
}
_RECENT, _MOST_SLIPS, _MOST_SHIFTS = 8, 30, 10


async def on_amend(update: Update, context: Context, argument: str) -> None:
    speaking, turn = context.coach.speaking, context.turn
    if argument.lower() in ("undo", "撤销"):
        await _report(update, await speaking.undo(turn, None) or Rejected(("没有可以撤销的修改",)))
        return
    request = parse_request(argument)
    if request and (request.value or request.field == DELETE):
        await _report(update, await speaking.amend(turn, request))
        return
    sessions = await speaking.sessions(turn)
    if not sessions:
        await send(update, "还没有口语记录，没有可改的。用 /speak 练一次吧。")
    elif request is None or not 1 <= request.number <= len(sessions):
        problem = f"没有第 {request.number} 次。" if request else "没看懂要改什么，记录没有动。" if argument else ""
        await _ask_session(update, sessions, problem)
    elif request.field:
        await _ask_value(update, context, sessions[request.number - 1], request)
    else:
        await _ask_field(update, sessions[request.number - 1])


async def on_undo(update: Update, context: Context, value: str) -> None:
    outcome = await context.coach.speaking.undo(context.turn, number(value))
    if outcome is None:
        raise StaleButton
    await toast(update)
    if isinstance(outcome, Changed):
        await set_buttons(update, None)
    await _report(update, outcome)


async def _ask_session(update: Update, sessions: Sequence[SpeakingSession], problem: str) -> None:
    recent = (button(f"第 {one.number} 次 · {one.date:%m-%d}", AMEND, one.number) for one in sessions[::-1][:_RECENT])
    await send(update, lines(f"{problem}要改哪一次？", "", _USAGE), keyboard(*in_rows(recent, 2)))


async def _ask_field(update: Update, session: SpeakingSession) -> None:
    slips = list({slip.label: slip for slip in session.slips}.values())[:_MOST_SLIPS]
    text = lines(
        f"{bold(f'第 {session.number} 次')} · {session.date}",
        scores_text(session),
        *(f"{slip.label}  {escape(shorten(slip.note, 80))}" for slip in slips),
        "",
        "要改哪一项？",
    )
    fields = (button(name(key), AMEND, f"{session.number} {key}") for key in (*DIMENSIONS, *KEYS[:4], TRANSCRIPT))
    labels = (button(slip.label, AMEND, f"{session.number} {slip.label}") for slip in slips)
    remove = [button("删除这一次", AMEND, f"{session.number} {DELETE}")]
    await send(update, text, keyboard(*in_rows(fields, 3), *in_rows(labels, 6), remove))


async def _ask_value(update: Update, context: Context, session: SpeakingSession, request: Request) -> None:
    start, now = f"{session.number} {request.field}", value_of(session, request.field)
    await context.coach.reception.await_argument(context.turn, f"{AMEND} {start}")
    choices = [*range(1, 11), NA] if request.field in DIMENSIONS else []
    buttons = in_rows((button(str(value), AMEND, f"{start} {value}") for value in choices), 6)
    if request.field in KEYS:
        text = f"第 {session.number} 次的{name(request.field)}现在是 {escape(now)}，改成什么？"
    elif request.field == TRANSCRIPT:
        text = lines(
            f"<pre>{escape(now)}</pre>" if now else None, escape("发“听错的词 -> 你说的词”，或者发整段新的转写。")
        )
    else:
        text = lines(f"<code>{escape(now)}</code>" if now else None, escape("发“错的说法 -> 对的说法”。"))
        buttons = [[button("这条不算错，删掉", AMEND, f"{start} {DELETE}")]] if now else []
    await send(update, text, keyboard(*buttons))


async def _report(update: Update, outcome: Changed | Unchanged | Rejected) -> None:
    match outcome:
        case Rejected(problems):
            await send(update, f"{escape('；'.join(problems))}。记录没有动。")
        case Unchanged():
            await send(update, "本来就是这样，记录没有动。")
        case Changed():
            if not outcome.before or not outcome.after:
                await set_buttons(update, None)  # their numbers now mean other sessions
            undo = [button("撤销", UNDO, outcome.amendment_id)] if outcome.amendment_id else []
            await send(update, lines(*_what_changed(outcome), *_what_follows(outcome)), keyboard(undo))


def _what_changed(change: Changed) -> Iterator[str]:
    before, after = change.before, change.after
    if before and after:
        yield bold(f"第 {after.number} 次已修改" if change.amendment_id else f"已撤销，第 {after.number} 次改回来了")
        for field in dict.fromkeys((*KEYS, *(slip.label for slip in (*before.slips, *after.slips)))):
            old, new = (escape(shorten(value_of(one, field), 80)) for one in (before, after))
            if old != new and field in KEYS:
                yield f"{name(field)}：{old} → {new}"
            elif old != new:
                yield lines(f"{field} 原来：{old}" if old else None, f"{field} 现在：{new or '已删除'}")
        if before.transcript != after.transcript:
            yield "转写已更新。"
    elif before:
        yield f"{bold(f'第 {before.number} 次已删除')}（{before.date}），之后的编号依次提前。"
    elif after:
        yield f"{bold(f'已撤销，第 {after.number} 次恢复了')}（{after.date}）。"


def _what_follows(change: Changed) -> Iterator[str]:
    yield ""
    for shift in change.shifts[:_MOST_SHIFTS]:
        yield f"• {escape(name_of(shift.slip, in_english=False))}：{_STANDINGS[shift.standing].format(shift.sessions)}"
    yield f"趋势和错题本已重算，下次的重点{'也跟着变了：/speak' if change.changes_focus else '不变。'}"
