"""Handles 我没写错 under a correction in a group."""

from coach.practice.gate import Corrected, Outcome
from handlers.groups.talk import DISPUTE, block_with_buttons, present
from handlers.groups.visit import Visit
from handlers.kit.buttons import StaleButton, button, in_rows, keyboard, numbers
from handlers.practice.correction_block import edit_label

DISPUTE_ONE, DISPUTE_ALL = "g_dispute_one", "g_dispute_all"
_MOST_CHOICES = 12


async def on_dispute(visit: Visit, value: str) -> None:
    """Withdraw a correction of one edit. Of several, the buttons then ask which."""
    owner, event_id, was_addressed = numbers(value, 3)
    visit.require_owner(owner)
    verdict = await visit.coach.groups.talk.correction(visit.turn, visit.group, owner, event_id)
    findings = await visit.coach.gate.disputable(visit.turn, event_id) if verdict else []
    if verdict is None or len(findings) < 2:
        await on_dispute_all(visit, value)
        return
    choices = [
        button(edit_label(one), DISPUTE_ONE, owner, event_id, was_addressed, one.start)
        for one in findings[:_MOST_CHOICES]
    ]
    await visit.toast()
    rows = visit.message.reply_markup.inline_keyboard if visit.message.reply_markup else ()
    kept = [one for row in rows for one in row if one.callback_data != f"{DISPUTE}:{value}"]
    markup = keyboard(kept, *in_rows(choices, 1), [button("都没写错", DISPUTE_ALL, value)])
    await visit.show(f"{visit.message.text_html}\n\n哪一处是我改错了？", markup)


async def on_dispute_one(visit: Visit, value: str) -> None:
    owner, event_id, was_addressed, start = numbers(value, 4)
    visit.require_owner(owner)
    await _withdraw(
        visit, await visit.coach.groups.talk.dispute_one(visit.turn, visit.group, event_id, start), was_addressed
    )


async def on_dispute_all(visit: Visit, value: str) -> None:
    owner, event_id, was_addressed = numbers(value, 3)
    visit.require_owner(owner)
    await _withdraw(visit, await visit.coach.groups.talk.dispute(visit.turn, visit.group, event_id), was_addressed)


async def _withdraw(visit: Visit, outcome: Outcome | None, was_addressed: int) -> None:
    """Replace the disputed block with what is left of it."""
    if outcome is None:
        raise StaleButton
    await visit.toast("已撤回：这次不算错，以后也不会再这样改你的句子")
    if isinstance(outcome, Corrected):
        await visit.show(*block_with_buttons(visit, outcome, was_addressed=bool(was_addressed)))
        return
    await visit.show("这条纠正已撤回。")
    if was_addressed:
        await present(visit, outcome)
