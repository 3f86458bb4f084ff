"""Teaches a lesson in answer to /lesson, a question about English, or the button 为什么."""

from collections.abc import Iterable
from dataclasses import dataclass

from telegram import InlineKeyboardButton, Update

from coach.engines.metered import Use
from coach.lessons.library import lesson_named, topics, written
from coach.lessons.tutor import Teaching, points_to_teach
from coach.practice.gate import Occasion
from coach.turn import offers
from domain.lessons import Lesson
from handlers.cards.card_text import example, one_line
from handlers.kit.buttons import StaleButton, button, in_rows, keyboard, numbers
from handlers.kit.context import Context, message_of, occasion_of
from handlers.kit.markup import lines
from handlers.kit.sending import send, toast, typing
from handlers.lessons.lesson_text import lesson_text, teaching_text, with_mistake
from handlers.practice.correction_block import edit_label

OPEN_LESSON, WHY_THIS, ONLY_TALK = "open_lesson", "why_this", "only_talk"
_OFFERED = ("present-simple", "relative-clauses", "non-finite-verbs", "subjunctive", "inversion", "modal-verbs")
_MOST_OTHER_FINDINGS = 7


@dataclass(frozen=True)
class MaybeTalk:
    """A message that was taken for a question about English."""

    text: str
    message_id: int
    occasion: Occasion


async def on_lesson(update: Update, context: Context, question: str) -> None:
    if not question:
        await context.coach.reception.await_argument(context.turn, "lesson")
        text = lines(
            "想学什么？发一个语法点，或几个分不清的词。",
            f"比如：现在完成时 · affect 和 effect 的区别。共有 {len(written())} 篇讲解。",
        )
        await send(update, text, keyboard(*in_rows(_lesson_buttons(topics()[key] for key in _OFFERED), 2)))
        return
    context.delivery.step_aside()
    async with typing(update):
        teaching = await context.coach.tutor.answer(context.turn, question)
    entries = filter(None, [await context.coach.look_up.english(word) for word in teaching.words])
    meanings = [lines(one_line(entry.item), example(entry.item)) for entry in entries]
    text = lines(_text(context, teaching), *(["", "词典里的意思：", *meanings] if meanings else ()))
    buttons = _lesson_buttons(teaching.related)
    if teaching.is_unsure and not (message_of(update).text or "").startswith("/"):
        held = await offers.keep(context.turn, MaybeTalk(question, message_of(update).id, occasion_of(update, context)))
        buttons.append(button("我不是在问英语知识", ONLY_TALK, held))
    await send(update, text, keyboard(*in_rows(buttons, 1)))


async def on_open_lesson(update: Update, context: Context, key: str) -> None:
    if (lesson := lesson_named(key)) is None:
        raise StaleButton
    await toast(update)
    await send(update, lesson_text(lesson))


async def on_why(update: Update, context: Context, event_id: str) -> None:
    await on_why_this(update, context, f"{event_id}:0")


async def on_why_this(update: Update, context: Context, value: str) -> None:
    """Teaches one of a correction's mistakes, the gravest first, and offers the others."""
    event_id, place = numbers(value, 2)
    verdict = await context.coach.tutor.correction(context.turn, event_id)
    findings = points_to_teach(verdict) if verdict else []
    if verdict is None or place >= len(findings):
        raise StaleButton
    await toast(update)
    finding = findings[place]
    async with typing(update):
        teaching = await context.coach.tutor.explain(context.turn, verdict, finding)
    others = [
        button(f"再讲 {edit_label(one)}", WHY_THIS, event_id, at) for at, one in enumerate(findings) if at != place
    ]
    text = with_mistake(finding, _text(context, teaching))
    await send(
        update, text, keyboard(*in_rows([*others[:_MOST_OTHER_FINDINGS], *_lesson_buttons(teaching.related)], 1))
    )


def _lesson_buttons(lessons: Iterable[Lesson]) -> list[InlineKeyboardButton]:
    return [button(lesson.title, OPEN_LESSON, lesson.key) for lesson in lessons]


def _text(context: Context, teaching: Teaching) -> str:
    return teaching_text(teaching, has_endpoint=Use.CHAT in context.coach.endpoint_uses)
