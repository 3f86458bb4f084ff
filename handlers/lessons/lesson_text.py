"""Formats a lesson as a message."""

from coach.lessons.tutor import Teaching
from coach.practice.reasons import reason_for
from domain.findings import Finding, Verdict
from domain.lessons import Lesson
from handlers.kit.markup import bold, escape, italic, lines, spoiler
from handlers.practice.correction_block import edit_label

_NOT_FOUND, _OFFERED = "这个问题我没找到现成的讲解。", "我没找到正好对应的讲解，下面按钮里的几篇最接近。"
_NO_ENDPOINT = "要直接回答这个问题，需要机器人的主人配置大模型接口。"
_NO_ANSWER = "大模型接口现在用不了，可以过一会儿再问。"


def lesson_text(lesson: Lesson) -> str:
    return lines(
        bold(lesson.title),
        escape(lesson.rule),
        "",
        f"{bold('为什么容易错')}：{escape(lesson.trap)}",
        "",
        *(f"• {escape(example.english)}\n   {escape(example.chinese)}" for example in lesson.examples),
        "",
        f"{bold('试一试')}：{_exercise(lesson)}",
        "",
        italic("讲解由 AI 模型编写。"),
    )


def teaching_text(teaching: Teaching, *, has_endpoint: bool) -> str:
    return "\n\n".join([*map(_correction, teaching.corrected), _taught(teaching, has_endpoint=has_endpoint)])


def _correction(verdict: Verdict) -> str:
    return lines(f"「{escape(verdict.text)}」要改成：{bold(verdict.correction or '')}", escape(reason_for(verdict)))


def _taught(teaching: Teaching, *, has_endpoint: bool) -> str:
    if teaching.lesson:
        return lines("这篇讲解最接近你的问题：\n" if teaching.is_nearest else None, lesson_text(teaching.lesson))
    if teaching.answer:
        return lines(escape(teaching.answer), "", italic("这是大模型接口的即时回答，可能有错。"))
    return lines(_OFFERED if teaching.related else _NOT_FOUND, _NO_ANSWER if has_endpoint else _NO_ENDPOINT)


def with_mistake(finding: Finding, teaching: str) -> str:
    return lines(f"{bold(edit_label(finding))}：{escape(finding.reason)}。", "", teaching)


def _exercise(lesson: Lesson) -> str:
    if lesson.exercise is None:
        return "用这个说法写一句自己的话，发给我检查。"
    return f"用英语说「{escape(lesson.exercise.chinese)}」\n参考答案：{spoiler(lesson.exercise.english)}"
