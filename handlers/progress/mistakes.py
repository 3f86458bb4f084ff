"""/mistakes: lists the learner's current and archived mistakes, and shows one with their own sentences."""

from collections.abc import Sequence

from telegram import Update

from coach.progress.mistake_views import PAGE_SIZE, MistakePage, MistakeView, page_of, view_of
from coach.progress.retests import Recurring
from coach.progress.standing import CLEAN_SESSIONS_TO_RESOLVE
from domain.mistakes import ONLY_SPOKEN, Origin, Sighting
from handlers.cards.card_text import in_days
from handlers.kit.buttons import StaleButton, button, in_rows, keyboard, numbers
from handlers.kit.context import Context
from handlers.kit.markup import bold, escape, lines, shorten
from handlers.kit.sending import show, toast
from handlers.practice.correction_block import with_changes_bold

PAGE, OPEN, DRILL = "mistakes_page", "mistakes_open", "mistakes_drill"
_ORIGINS = {
    Origin.CHAT: "聊天",
    Origin.REVIEW: "复习",
    Origin.SPEAKING: "口语",
    Origin.GROUP: "群测",
    Origin.IMPORT: "导入",
    Origin.ESSAY: "作文",
    Origin.TRANSLATION: "翻译",
}
_LONGEST_EXAMPLE = 160


async def on_mistakes(update: Update, context: Context, _argument: str) -> None:
    await _show_page(update, context, 0, resolved=False)


async def on_page(update: Update, context: Context, value: str) -> None:
    resolved, number = numbers(value, 2)
    await _show_page(update, context, number, resolved=bool(resolved))


async def on_open(update: Update, context: Context, value: str) -> None:
    handle, page = numbers(value, 2)
    await context.coach.gate.judge_stored(context.turn)
    view = await view_of(context.turn, handle)
    if view is None:
        raise StaleButton
    await toast(update)
    mistake = view.mistake
    text = lines(
        bold(view.pattern.title),
        f"{escape(view.pattern.tip)}。",
        f"错了 {mistake.occurrences} 次，第一次在 {mistake.first_seen}，最近在 {mistake.last_seen}。",
        _state(view),
        *(_dated(example) for example in view.examples),
    )
    await show(update, text, keyboard([button("返回", PAGE, int(mistake.is_resolved), page)]))


def recurring_text(recurring: Sequence[Recurring]) -> str:
    entries = (
        lines(
            f"\n{index}. {bold(one.title)} · {one.occurrences} 次", wrong_and_right(one.wrong, one.right, one.complete)
        )
        for index, one in enumerate(recurring, start=1)
    )
    return lines("先看一眼你反复出错的地方：", *entries)


def wrong_and_right(wrong: str, right: str, complete: bool | None) -> str | None:
    """Format a wrong sentence above its correction. Only a complete correction gets a ✓."""
    wrong, right = shorten(wrong, _LONGEST_EXAMPLE), shorten(right, _LONGEST_EXAMPLE)
    mended = with_changes_bold(wrong, right)
    shown = f"✓ {mended}" if complete else f"→ {mended}（可能还没改全）"
    return lines(f"✗ {escape(wrong)}", shown if right else None) if wrong else None


async def _show_page(update: Update, context: Context, number: int, *, resolved: bool) -> None:
    await context.coach.gate.judge_stored(context.turn)
    page = await page_of(context.turn, number, resolved=resolved)
    numbered = list(enumerate(page.views, start=page.number * PAGE_SIZE + 1))
    openers = (
        button(_label(f"{index}. {view.pattern.title}"), OPEN, view.handle, page.number) for index, view in numbered
    )
    turns = (("◀ 上一页", page.number - 1), ("下一页 ▶", page.number + 1))
    other_count, other_name = (page.active, "还在改的") if resolved else (page.resolved, "已改掉的")
    markup = keyboard(
        *in_rows(openers, 2),
        [button(label, PAGE, int(resolved), at) for label, at in turns if 0 <= at < page.page_count],
        [
            *([button("现在练一练", DRILL)] if page.active and not resolved else []),
            *([button(f"{other_name}（{other_count}）", PAGE, int(not resolved), 0)] if other_count else []),
        ],
    )
    await show(update, lines(_heading(page, resolved), *(_entry(index, view) for index, view in numbered)), markup)


def _label(title: str) -> str:
    return shorten(title, 24 if title.isascii() else 14)


def _heading(page: MistakePage, resolved: bool) -> str:
    if not page.views:
        return (
            "现在没有要改的错误。"
            if page.resolved
            else "错题本还是空的。聊天、复习和口语里被纠正的地方会自动记在这里。"
        )
    return bold(f"已改掉的错误：{page.resolved} 类" if resolved else f"错题本：{page.active} 类还在改")


def _entry(index: int, view: MistakeView) -> str:
    mistake = view.mistake
    mark = " · 🔁 反复出现" if mistake.is_recurring and not mistake.is_resolved else ""
    return lines(
        f"\n{index}. {bold(view.pattern.title)} · {mistake.occurrences} 次{mark}",
        *(wrong_and_right(example.wrong, example.right, example.complete) for example in view.examples),
    )


def _state(view: MistakeView) -> str:
    mistake = view.mistake
    if mistake.due is None:
        return "已经改掉了；再犯会自动回到错题本。"
    left = CLEAN_SESSIONS_TO_RESOLVE - mistake.clean_streak
    if mistake.pattern.startswith(ONLY_SPOKEN):
        return f"再有 {left} 次口语练习不犯，就算改掉了。"
    when = in_days((mistake.due - view.today).days)
    return f"下次巩固在{when}。再有 {left} 天用对（聊天里或复习里），就算改掉了。"


def _dated(example: Sighting) -> str:
    return lines(
        f"\n{example.day.month}月{example.day.day}日 · {_ORIGINS[example.origin]}",
        wrong_and_right(example.wrong, example.right, example.complete),
        escape(shorten(example.reason, _LONGEST_EXAMPLE)) or None,
    )
