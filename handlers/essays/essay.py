"""/essay: set a task, or take the learner's text and mark it."""

import re
import time
from contextlib import suppress

from telegram import Message, Update
from telegram.error import TelegramError

from coach.assessment.mender import Progress
from coach.essays.forms import forms, wording_of
from coach.essays.service import MarkedEssay
from coach.essays.submission import FEWEST_WORDS, MOST_WORDS, NoEssay, Submission, read_submission
from domain.exams import exam_named
from handlers.essays.buttons import FORMS, SEND, TASK, send_whole
from handlers.essays.sentence_text import sentence_pages
from handlers.essays.whole_text import length_asked
from handlers.kit.buttons import Row, StaleButton, button, in_rows, keyboard
from handlers.kit.context import Context, message_of
from handlers.kit.markup import bold, escape, lines
from handlers.kit.sending import send, typing

_LONGEST_NAME = 20
_NAME_THEN_TEXT = re.compile(r"([^\s:：]{1,20})[\s:：](.+)", re.DOTALL)
_SEND_IT = "一条消息发来，段落之间换行。想连题目一起发，就把它写成一行，以“题目：”开头。"
_UPDATE_EVERY_S = 4.0
_BAR = 10


async def on_essay(update: Update, context: Context, argument: str) -> None:
    named = _NAME_THEN_TEXT.fullmatch(argument)
    if not argument:
        target = (await context.turn.learner()).target_exam or ""
        await (on_task if target in forms() else on_forms)(update, context, target)
    elif form := _form_named(argument):
        await on_task(update, context, form)
    elif named and (form := _form_named(named[1])):
        await mark(update, context, named[2], form)
    elif len(argument) <= _LONGEST_NAME:
        unknown = f"这不是我认识的考试，也不够一篇作文（至少 {FEWEST_WORDS} 个英文词）。可以选一种考试，我来出题："
        await send(update, unknown, keyboard(*_form_rows(), [button("发我自己的作文", SEND)]))
    else:
        await mark(update, context, argument)


async def on_forms(update: Update, context: Context, _value: str) -> None:
    await context.coach.reception.await_argument(context.turn, "essay")
    text = lines(f"把你的英文作文{_SEND_IT}", "", "还没写？选一种考试，我来出题：")
    await send(update, text, keyboard(*_form_rows()))


async def on_task(update: Update, context: Context, key: str) -> None:
    if (form := forms().get(key)) is None:
        raise StaleButton
    task = await context.coach.essays.set_task(context.turn, key)
    await context.coach.reception.await_argument(context.turn, "essay")
    text = lines(
        f"{bold(form.name)} · {length_asked(form)} · 建议 {form.minutes} 分钟",
        "",
        escape(wording_of(task)),
        "",
        "这是模拟题。写好后一条消息发给我；自己已经写好的别的作文也行。不写了就发“取消”。",
    )
    await send(update, text, keyboard([button("换一题", TASK, key), button("换一种考试", FORMS)]))


async def on_send(update: Update, context: Context, _value: str) -> None:
    await context.coach.reception.await_argument(context.turn, "essay")
    await send(update, f"把整篇作文{_SEND_IT}")


async def mark(update: Update, context: Context, text: str, form: str | None = None) -> None:
    sent = read_submission(text)
    if isinstance(sent, NoEssay):
        await send(update, _refusal(sent), keyboard([button("重新发一篇", SEND), button("给我出题", FORMS)]))
        return
    marked = await context.coach.essays.recall(context.turn) or await _marked(update, context, sent, form)
    for page in sentence_pages(marked.essay.sentences):
        await send(update, page)
    await send_whole(update, context, marked, marked.essay.form)


async def _marked(update: Update, context: Context, sent: Submission, form: str | None) -> MarkedEssay:
    heading = f"收到，共 {len(sent.sentences)} 句。"
    notice = _Notice(await message_of(update).chat.send_message(f"{heading}正在批改，一分钟内改完。"), heading)
    context.delivery.step_aside()
    async with typing(update):
        marked = await context.coach.essays.mark(context.turn, sent, notice.report, form)
    await notice.say("改完了。")
    return marked


class _Notice:
    """One message that is edited as the marking goes on. An edit that fails is no loss."""

    def __init__(self, message: Message, heading: str) -> None:
        self._message = message
        self._heading = heading
        self._shown_at = time.monotonic()

    async def report(self, progress: Progress) -> None:
        if time.monotonic() - self._shown_at >= _UPDATE_EVERY_S:
            filled = _BAR * progress.done // progress.total
            doing = "细改较难的句子" if progress.is_rewriting else "逐句检查"
            await self.say(f"正在{doing}\n{'▓' * filled}{'░' * (_BAR - filled)} {progress.done}/{progress.total}")

    async def say(self, text: str) -> None:
        with suppress(TelegramError):
            await self._message.edit_text(self._heading + text)
        self._shown_at = time.monotonic()


def _form_named(name: str) -> str | None:
    """六级, CET-6 作文, 雅思小作文."""
    if len(name) > _LONGEST_NAME:
        return None
    by_name = {form.name: key for key, form in forms().items()}
    exam = exam_named(re.sub("大?作文|写作", "", name))
    return by_name.get(name) or (exam.key if exam and exam.key in forms() else None)


def _form_rows() -> list[Row]:
    return in_rows((button(form.name, TASK, key) for key, form in forms().items()), 3)


def _refusal(refused: NoEssay) -> str:
    match refused.why:
        case "chinese":
            return "这段主要是中文，我只能批改英文作文。想把中文译成英文，可以发“翻译：”加上那段话。"
        case "short":
            counted = f"这里只有 {refused.words} 个词，" if refused.words else ""
            return f"{counted}作文至少要 {FEWEST_WORDS} 个英文词才能批改。单独一两句，直接发给我或用 /score 就行。"
        case "long":
            return f"这篇有 {refused.words} 个词，我一次最多改 {MOST_WORDS} 个词。请按段落分成几部分，一部分一部分发。"
        case "not prose":
            return "这段不像用英文句子写成的文章，我没法批改。检查一下是不是贴错了？"
