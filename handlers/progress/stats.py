"""/stats: shows the learner's statistics and estimated level."""

import asyncio
from collections import Counter
from collections.abc import Mapping
from typing import Any

from telegram import Update

from coach.cards.books import plans
from coach.cards.filter_query import CATEGORY_NAMES, TYPE_NAMES
from coach.media.pace import Pace, speaking_pace
from coach.progress.retention import Retention
from coach.progress.stats import CardStats, Stats, accuracy_trend, stats_of
from coach.progress.stats_chart import stats_chart
from coach.scheduling.fitting.refit import refit_if_due
from domain.cards import Mastery, SchedulerName
from domain.findings import Category
from domain.learner import Learner
from handlers.books.book_text import progress_text
from handlers.cards.card_text import listed
from handlers.kit.buttons import button, keyboard
from handlers.kit.context import Context
from handlers.kit.files import send_picture
from handlers.kit.markup import bold, lines
from handlers.kit.sending import send, typing
from handlers.progress.exercise_text import exercise_parts
from handlers.progress.summary import level_lines
from handlers.review.due_text import due_text, plan_text

_ERROR_NAMES = dict(
    zip(Category, "拼写 用词 搭配 语法 时态 冠词 介词 语序 句子结构 语体 表意不清 标点 不地道".split(), strict=True)
)
_MASTERY_NAMES = dict(zip(Mastery, ("新卡", "学习中", "巩固中", "已掌握"), strict=True))
_SCORE_NAMES = {"grammar": "语法", "vocabulary": "词汇", "naturalness": "地道", "clarity": "清晰"}
_NOTICEABLE_POINTS = 5
_FEWEST_ANSWERS = 10


async def on_stats(update: Update, context: Context, _argument: str) -> None:
    await refit_if_due(context.coach.database, context.turn.learner_id)
    stats = await stats_of(context.turn)
    book = await plans.overview(context.turn, context.coach.lexicon)
    if not (
        book
        or stats.messages
        or stats.cards
        or stats.estimate
        or stats.speaking_sessions
        or stats.drills
        or _patterns(stats)
    ):
        text = "还没有学习记录。用英语聊几句，或学一组词，这里就有内容了。"
        await send(update, text, keyboard([button("找个话题", "topic"), button("学一组新词", "new")]))
        return
    async with typing(update):
        if chart := await asyncio.to_thread(stats_chart, stats):
            await send_picture(update, chart, "stats.png")
    text = lines(
        bold("学习统计") + (f" · 连续学习 {stats.streak_days} 天" if stats.streak_days else ""),
        level_lines(stats.learner, stats.estimate),
        _chat(stats),
        _patterns(stats),
        f"\n{bold('口语')} 共练了 {stats.speaking_sessions} 次，分数见 /trend" if stats.speaking_sessions else None,
        _exercises(stats),
        _pace(await speaking_pace(context.turn)),
        f"\n{progress_text(book)}" if book else None,
        _cards(stats.cards) if stats.cards else None,
        _review(stats) if stats.cards or stats.due.total else None,
    )
    await send(
        update, text, keyboard([button("复习", "review"), button("错题本", "mistakes"), button("卡片", "words")])
    )


def _chat(stats: Stats) -> str | None:
    if not stats.messages:
        return None
    means = stats.mean_scores
    parts = " · ".join(f"{label} {means.get(name, 0)}" for name, label in _SCORE_NAMES.items())
    return lines(
        f"\n{bold('聊天')} 共 {stats.messages} 条",
        f"用过的词：{stats.active_words} 个（近 7 天新增 {stats.new_active_words}）",
        f"近期平均 {means.get('total', 0)} 分：{parts}" if means else None,
        f"常错：{_counts(Counter(dict(stats.categories.most_common(3))), _ERROR_NAMES)}" if stats.categories else None,
        f"趋势：{_trend(accuracy_trend(stats.days))}",
    )


def _trend(shares: tuple[int, int] | None) -> str:
    if shares is None:
        return "再练几天就看得出来"
    earlier, lately = shares
    verdict = "在进步" if lately > earlier else "最近错得多了些"
    return f"{verdict if abs(lately - earlier) >= _NOTICEABLE_POINTS else '平稳'}，写对的比例 {earlier}% → {lately}%"


def _patterns(stats: Stats) -> str | None:
    has_any = stats.active_patterns or stats.resolved_patterns
    return f"错题本：{stats.active_patterns} 类还在改，{stats.resolved_patterns} 类已改掉" if has_any else None


def _exercises(stats: Stats) -> str | None:
    parts = exercise_parts(stats.drills, stats.mock_bands)
    return lines(f"\n{bold('听说练习')}", *parts) if parts else None


def _pace(pace: Pace | None) -> str | None:
    if pace is None:
        return None
    earlier = f"（之前 {pace.earlier_words_per_minute}）" if pace.earlier_words_per_minute else ""
    total = f"说了 {pace.minutes:g} 分钟" if pace.minutes >= 1 else "还不到 1 分钟"
    return lines(
        f"\n{bold('语音')} 近 30 天{total}",
        f"每分钟 {pace.words_per_minute} 个词{earlier}，停顿 {pace.pauses_per_minute:g} 次",
    )


def _cards(cards: CardStats) -> str:
    return lines(
        f"\n{bold('卡片')} 共 {cards.by_type.total()} 张",
        " · ".join(f"{name} {cards.by_mastery[stage]}" for stage, name in _MASTERY_NAMES.items()),
        _counts(cards.by_type, TYPE_NAMES),
        _counts(cards.by_category, CATEGORY_NAMES),
        f"最近添加：{listed(cards.newest)}",
        f"总记不住：{listed(cards.trouble)}" if cards.trouble else None,
    )


def _review(stats: Stats) -> str:
    cards = stats.cards
    return lines(
        f"\n{bold('复习')} 今天{due_text(stats.due)}",
        plan_text(stats.due.plan),
        f"卡片逾期 {cards.overdue} 张，7 天内共 {cards.due_this_week} 张" if cards else None,
        _coming(cards.coming) if cards else None,
        _retention(cards.retention, stats.learner) if cards else None,
        "FSRS 已按你自己的复习记录调好" if _uses_fsrs(stats.learner) and stats.learner.fsrs_weights else None,
    )


def _coming(counts: list[int]) -> str | None:
    if not any(counts):
        return None
    parts = " · ".join(
        f"第 {start + 1}–{start + 10} 天 {sum(counts[start : start + 10])} 张" for start in range(0, len(counts), 10)
    )
    return f"未来 {len(counts)} 天已排 {sum(counts)} 张，最多的一天 {max(counts)} 张\n{parts}"


def _retention(retention: Retention, learner: Learner) -> str:
    if retention.asked < _FEWEST_ANSWERS:
        return "实际记住率：再复习几天就看得出来"
    aim = f"，目标 {learner.desired_retention:.0%}" if _uses_fsrs(learner) else ""
    return f"实际记住率 {retention.recalled / retention.asked:.0%}（近 30 天 {retention.asked} 次{aim}）"


def _uses_fsrs(learner: Learner) -> bool:
    return learner.scheduler is SchedulerName.FSRS


def _counts(counts: Counter[str], names: Mapping[Any, str]) -> str:
    return " · ".join(f"{names[key]} {count}" for key, count in counts.most_common())
