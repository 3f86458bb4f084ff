"""Has the learner's English checked, sends a correction or a reply, and handles the buttons under a correction."""

from telegram import Update

from coach.practice.gate import Corrected, Illegible, Occasion, Outcome, Passed
from coach.practice.routing import LongText
from coach.practice.triggers import WHY
from coach.text.language import english_part
from coach.turn import offers
from coach.turn.offers import HeldText
from domain.findings import Category, Strictness, Verdict
from handlers.cards.look_up import save_buttons
from handlers.cards.preview import on_pick
from handlers.conversation.answering import answer_passed
from handlers.conversation.chat import answer_message
from handlers.essays import essay
from handlers.kit.buttons import Row, StaleButton, button, in_rows, keyboard, number, numbers
from handlers.kit.context import Context, is_spoken, message_of, occasion_of
from handlers.kit.sending import send, set_buttons, show, toast, typing
from handlers.practice.correction_block import copy_button, correction_block, edit_label, shown_correction

GO_ON, DISPUTE, MINE, NOT_MINE = "go_on", "dispute", "mine", "not_mine"
DISPUTE_ONE, DISPUTE_ALL, BE_NATURAL = "dispute_one", "dispute_all", "be_natural"
_MOST_CHOICES = 12
_SMALL_POINTS = (Category.REGISTER, Category.PUNCTUATION)


async def on_practice(
    update: Update, context: Context, text: str, message_id: int, occasion: Occasion | None = None
) -> None:
    async with typing(update):
        outcome = await context.coach.gate.check(
            context.turn, text, message_id, occasion or occasion_of(update, context)
        )
    if isinstance(outcome, Passed):  # it is known to be no question about English
        await answer_message(update, context, outcome.text)
    else:
        await _present(update, context, outcome)


async def on_edit(update: Update, context: Context) -> None:
    message = message_of(update)
    if text := english_part((message.text or "").strip()):
        await _present(update, context, await context.coach.gate.check_edit(context.turn, text, message.id))


async def on_go_on(update: Update, context: Context, value: str) -> None:
    outcome = await context.coach.gate.go_on(context.turn, await _event_id(context, value))
    await toast(update, None if isinstance(outcome, Passed) else "这句已经聊过了，直接发下一句吧")
    await _present(update, context, outcome)


async def on_go_on_typed(update: Update, context: Context, event_id: str) -> None:
    await _present(update, context, await context.coach.gate.go_on(context.turn, await _event_id(context, event_id)))


async def on_be_natural(update: Update, context: Context, value: str) -> None:
    event_id = await _event_id(context, value)
    await context.turn.change_learner(strictness=Strictness.NATURAL)
    await toast(update)
    await set_buttons(update, None)
    await send(update, "纠错严格度已改为「自然」：聊天式的写法和标点小处不再拦你。想改回来，发 /strictness。")
    await _present(update, context, await context.coach.gate.go_on(context.turn, event_id))


async def on_dispute(update: Update, context: Context, value: str) -> None:
    event_id = await _event_id(context, value)
    findings = await context.coach.gate.disputable(context.turn, event_id)
    if len(findings) < 2:
        await on_dispute_all(update, context, value)
        return
    choices = [
        button(edit_label(finding), DISPUTE_ONE, event_id, finding.start) for finding in findings[:_MOST_CHOICES]
    ]
    await toast(update)
    await send(
        update, "哪一处是我改错了？", keyboard(*in_rows(choices, 1), [button("都没写错", DISPUTE_ALL, event_id)])
    )


async def on_dispute_one(update: Update, context: Context, value: str) -> None:
    outcome = await context.coach.gate.dispute_one(context.turn, *numbers(value, 2))
    if outcome is None:
        raise StaleButton
    await toast(update)
    await show(update, "已撤回这一处：这次不算错，以后也不会再这样改你的句子。")
    await _present(update, context, outcome)


async def on_dispute_all(update: Update, context: Context, value: str) -> None:
    outcome = await context.coach.gate.dispute(context.turn, await _event_id(context, value))
    await toast(update, "已撤回：这次不算错，以后也不会再这样改你的句子")
    await set_buttons(update, None)
    await _present(update, context, outcome)


async def on_long_text(update: Update, context: Context, text: str) -> None:
    held = await offers.keep(context.turn, HeldText(text, message_of(update).id))
    choices = [button("我写的", MINE, held), button("挑生词", NOT_MINE, held)]
    await send(update, "这段有点长。是你自己写的吗？你写的我来批改，别人写的我帮你挑生词。", keyboard(choices))


async def on_mine(update: Update, context: Context, value: str) -> None:
    held = await _take_held_text(update, context, value)
    await essay.mark(update, context, held.text)


async def on_not_mine(update: Update, context: Context, value: str) -> None:
    await on_pick(update, context, (await _take_held_text(update, context, value)).text)


async def _event_id(context: Context, value: str) -> int:
    if not await context.coach.gate.remembers(context.turn, number(value)):
        raise StaleButton
    return number(value)


async def _take_held_text(update: Update, context: Context, value: str) -> HeldText:
    held = await offers.take(context.turn, number(value), HeldText)
    if held is None:
        raise StaleButton
    await toast(update)
    await set_buttons(update, None)
    return held


async def _present(update: Update, context: Context, outcome: Outcome | LongText) -> None:
    match outcome:
        case Corrected():
            await _send_block(update, context, outcome)
        case Passed(text):
            await answer_passed(update, context, text)
        case LongText(text):
            await on_long_text(update, context, text)
        case Illegible():
            await context.coach.reception.invite_edit(context.turn, message_of(update).id)
            advice = "慢一点再说一次？" if is_spoken(update) else "检查一下拼写再发一次？"
            await send(update, f"这条我没看懂，不太像英语。{advice}")


async def _send_block(update: Update, context: Context, corrected: Corrected) -> None:
    verdict, event_id = corrected.verdict, corrected.event_id
    glossed = [await context.coach.look_up.glossed(gloss) for gloss in corrected.glosses]
    markup = keyboard(
        [
            *copy_button(shown_correction(verdict)),
            button("继续聊", GO_ON, event_id),
            *_mistake_buttons(corrected),
        ],
        [button("这类小处以后不用改", BE_NATURAL, event_id)] if _is_only_small_points(verdict) else [],
        *in_rows(await save_buttons(context, glossed) if glossed else (), 2),
    )
    await send(update, correction_block(verdict, corrected.glosses), markup)
    if verdict.complete and not is_spoken(update):  # 听错了 could not take a fact back
        await context.coach.conversation.note_facts(context.turn, verdict.correction or "")


def _mistake_buttons(corrected: Corrected) -> Row:
    if not corrected.verdict.is_mistaken:
        return []
    return [button("为什么", WHY, corrected.event_id), button("我没写错", DISPUTE, corrected.event_id)]


def _is_only_small_points(verdict: Verdict) -> bool:
    """Register or punctuation alone, which `natural` would let pass."""
    return verdict.is_mistaken and all(
        finding.category in _SMALL_POINTS and not Strictness.NATURAL.blocks(finding.severity)
        for finding in verdict.findings
    )
