"""Sends an essay's overall report, and handles the buttons under it."""

from telegram import Update

from coach.engines.metered import Use
from coach.essays.forms import forms
from coach.essays.priorities import Priority, priorities
from coach.essays.service import MarkedEssay
from coach.lessons.library import lessons_for
from coach.turn import offers
from domain.essays import Essay
from handlers.essays.sentence_text import clean_copy
from handlers.essays.whole_text import band_text, gains_text, priorities_text, whole_text
from handlers.kit.buttons import Row, StaleButton, button, in_rows, keyboard, number, numbers
from handlers.kit.context import Context
from handlers.kit.markup import escape, lines
from handlers.kit.sending import send, show, toast
from handlers.lessons.lessons import OPEN_LESSON
from handlers.practice.correction_block import edit_label

TASK, FORMS, SEND, SCALE = "essay_task", "essay_forms", "essay_send", "essay_scale"
CLEAN_COPY, DISPUTE, DISPUTE_ONE = "essay_copy", "essay_dispute", "essay_dispute_one"
_CHOICES_A_PAGE = 10


async def send_whole(update: Update, context: Context, marked: MarkedEssay, form_key: str | None) -> None:
    essay, offer_id, form = marked.essay, marked.offer_id, forms().get(form_key or "")
    has_endpoint = Use.CHAT in context.coach.endpoint_uses
    scale = button("其他考试的估分" if form else "换算成考试分数", SCALE, offer_id)
    await send(update, whole_text(essay, form, has_endpoint=has_endpoint), keyboard([scale]))
    if essay.gains:
        await send(update, gains_text(essay.gains))
    first = priorities(essay, form)
    about_faults = [button("改后全文", CLEAN_COPY, offer_id), button("我没写错", DISPUTE, offer_id, 0)]
    markup = keyboard(
        *in_rows(_lesson_buttons(first), 1),
        about_faults if essay.findings else [],
        [button("交修改稿", SEND), button("再出一题", TASK, form_key) if form else button("给我出题", FORMS)],
    )
    await send(update, priorities_text(essay, form, first), markup)


async def on_scale(update: Update, context: Context, value: str) -> None:
    essay = await _essay(context, number(value))
    await toast(update)
    bands = (f"{escape(form.name)}：{band_text(essay, form)}" for form in forms().values())
    await send(update, lines("只看语言和字数的估计，不是考官的评分：", *bands, "", "在 /settings 里可以设定目标考试。"))


async def on_clean_copy(update: Update, context: Context, value: str) -> None:
    essay = await _essay(context, number(value))
    await toast(update)
    await send(update, clean_copy(essay))


async def on_dispute(update: Update, context: Context, value: str) -> None:
    offer_id, first = numbers(value, 2)
    found = await context.coach.essays.disputable(context.turn, await _essay(context, offer_id))
    if not (places := [place for place in found if place >= first]):
        raise StaleButton
    choices = [button(edit_label(found[place]), DISPUTE_ONE, offer_id, place) for place in places[:_CHOICES_A_PAGE]]
    more = [button("后面的", DISPUTE, offer_id, place) for place in places[_CHOICES_A_PAGE:][:1]]
    await toast(update)
    await (show if first else send)(update, "哪一处是我改错了？", keyboard(*in_rows(choices, 1), more))


async def on_dispute_one(update: Update, context: Context, value: str) -> None:
    offer_id, place = numbers(value, 2)
    essay = await _essay(context, offer_id)
    if place >= len(essay.findings):
        raise StaleButton
    await context.coach.essays.dispute(context.turn, essay, essay.findings[place])
    await toast(update)
    await show(update, f"已撤回 {escape(edit_label(essay.findings[place]))}：不记入错题本，以后也不会再这样改。")


async def _essay(context: Context, offer_id: int) -> Essay:
    if (essay := await offers.look(context.turn, offer_id, Essay)) is None:
        raise StaleButton
    return essay


def _lesson_buttons(first: list[Priority]) -> Row:
    lessons = {one.key: one for item in first if item.findings for one in lessons_for(item.findings[0])[:1]}
    return [button(f"讲讲：{lesson.title}", OPEN_LESSON, key) for key, lesson in lessons.items()]
