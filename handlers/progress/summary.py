"""/summary: shows what the learner did today, and what to do next."""

from telegram import InlineKeyboardButton, Update

from coach.progress.estimate import LevelEstimate
from coach.progress.summary import DaySummary, NextStep, summary_of_today
from domain.learner import Learner
from handlers.cards.card_text import listed
from handlers.conversation.level import BAND_NAMES
from handlers.kit.buttons import button, keyboard
from handlers.kit.context import Context
from handlers.kit.markup import bold, escape, lines
from handlers.kit.sending import send
from handlers.progress.exercise_text import exercise_parts
from handlers.progress.mistakes import wrong_and_right
from handlers.review.due_text import due_text, plan_text
from handlers.review.round_text import CONFIDENCE_NAMES


async def on_summary(update: Update, context: Context, _argument: str) -> None:
    summary = await summary_of_today(context.turn)
    advice, action = _next_step(summary)
    recurring = [f"{pattern.title}（今天 {count} 次）" for pattern, count in summary.recurring]
    text = lines(
        bold("今天总结"),
        _activity(summary),
        *(f"\n{wrong_and_right(one.text, one.correction or '', one.complete)}" for one in summary.corrections),
        "",
        f"反复出错：{listed(recurring, 3)}" if recurring else None,
        f"以前常错、今天用对了：{listed((one.title for one in summary.used_rightly), 3)}"
        if summary.used_rightly
        else None,
        f"聊天里用上的到期词（算一次复习）：{listed(summary.used_in_chat)}" if summary.used_in_chat else None,
        f"第一次用的词：{listed(summary.new_words, 8)}" if summary.new_words else None,
        level_lines(summary.learner, summary.estimate),
        "",
        f"下一步：{advice}",
    )
    await send(update, text, keyboard([action]))


def level_lines(learner: Learner, estimate: LevelEstimate | None) -> str:
    found = estimate and f"{bold(estimate.level)}（可信度{CONFIDENCE_NAMES[estimate.confidence]}）"
    return lines(
        f"水平估计：{found or '材料还不够，再多聊几句，或做个 /quiz'}",
        f"我说英语的难度：{BAND_NAMES[learner.band]} {learner.band}（{'固定' if learner.band_is_fixed else '自动'}）",
    )


def _activity(summary: DaySummary) -> str:
    totals = summary.totals
    outcome = f"{totals.corrected} 条被纠正" if totals.corrected else "没有被纠正"
    reports = summary.speaking_sessions - len(summary.mock_bands)
    parts = [
        totals.messages and f"发了 {totals.messages} 条英文，{outcome}",
        summary.reviews and f"复习了 {summary.reviews} 次",
        reports and f"练了 {reports} 次口语",
        *exercise_parts(summary.drills, summary.mock_bands),
    ]
    return ("；".join(part for part in parts if part) or "今天还没有练习") + "。"


def _next_step(summary: DaySummary) -> tuple[str, InlineKeyboardButton]:
    match summary.next_step:
        case NextStep.REVIEW:
            advice = lines(f"{due_text(summary.due)}，先复习一轮。", plan_text(summary.due.plan))
            return advice, button("开始复习", "review")
        case NextStep.USE_PATTERN:
            return f"再写一句英文，留意这一点：{escape(summary.recurring[0][0].tip)}。", button("看错题本", "mistakes")
        case NextStep.CHAT:
            return "用两三句英语说说今天做了什么。", button("找个话题", "topic")
        case NextStep.QUIZ:
            return "做三道小测，让水平估计更准。", button("开始小测", "quiz")
        case NextStep.NEW_WORDS:
            return "学一组新词，明天聊天时用上它们。", button("学一组新词", "new")
