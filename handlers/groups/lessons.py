"""Teaches a lesson in a group, in answer to /lesson, a question about English, or 为什么."""

from collections.abc import Iterable

from telegram import InlineKeyboardButton

from coach.engines.metered import Use
from coach.groups.talk import UnansweredInGroup
from coach.lessons.library import lesson_named
from coach.lessons.tutor import Teaching, points_to_teach
from coach.text.language import english_part
from coach.turn import offers
from domain.lessons import Lesson
from handlers.groups.hearing import command_in
from handlers.groups.pacing import accept_tap
from handlers.groups.visit import Visit
from handlers.kit.buttons import StaleButton, button, in_rows, keyboard, numbers
from handlers.lessons.lesson_text import lesson_text, teaching_text, with_mistake
from handlers.practice.correction_block import edit_label

WHY, OPEN_LESSON, ONLY_TALK = "g_why", "g_lesson", "g_only_talk"
_MOST_OTHER_POINTS = 7


async def on_lesson(visit: Visit, question: str) -> None:
    if not question:
        await visit.reply("把问题写在命令后面，比如：/lesson 现在完成时，或 /lesson affect 和 effect 的区别。")
        return
    visit.step_aside()
    teaching = await visit.coach.tutor.answer(await visit.paying_turn(), question)
    buttons = _lesson_buttons(teaching.related)
    if teaching.is_unsure and visit.person and not command_in(visit.message) and (english := english_part(question)):
        held = await offers.keep(visit.turn, UnansweredInGroup(visit.group.id, english))
        buttons.append(button("我不是在问英语知识", ONLY_TALK, visit.person.id, held))
    await visit.reply(_text(visit, teaching), keyboard(*in_rows(buttons, 1)))


async def on_open_lesson(visit: Visit, key: str) -> None:
    if (lesson := lesson_named(key)) is None:
        raise StaleButton
    await accept_tap(visit, OPEN_LESSON, key)
    await visit.reply(lesson_text(lesson))


async def on_why(visit: Visit, value: str) -> None:
    """Teach one mistake of a correction that the group has seen. Any member may ask."""
    owner, event_id, place = numbers(value, 3)
    verdict = await visit.coach.groups.talk.correction(visit.turn, visit.group, owner, event_id)
    points = points_to_teach(verdict) if verdict else []
    if verdict is None or place >= len(points):
        raise StaleButton
    await accept_tap(visit, WHY, event_id, place)
    visit.step_aside()
    teaching = await visit.coach.tutor.explain(await visit.paying_turn(), verdict, points[place])
    others = [
        button(f"再讲 {edit_label(one)}", WHY, owner, event_id, at) for at, one in enumerate(points) if at != place
    ]
    markup = keyboard(*in_rows([*others[:_MOST_OTHER_POINTS], *_lesson_buttons(teaching.related)], 1))
    await visit.reply(with_mistake(points[place], _text(visit, teaching)), markup)


async def on_why_typed(visit: Visit, value: str) -> None:
    """为什么 in reply to a correction does what its button does."""
    try:
        await on_why(visit, value)
    except StaleButton:
        await visit.reply("这条纠正已经不在记录里了。")


def _lesson_buttons(lessons: Iterable[Lesson]) -> list[InlineKeyboardButton]:
    return [button(lesson.title, OPEN_LESSON, lesson.key) for lesson in lessons]


def _text(visit: Visit, teaching: Teaching) -> str:
    return teaching_text(teaching, has_endpoint=Use.CHAT in visit.coach.endpoint_uses)
