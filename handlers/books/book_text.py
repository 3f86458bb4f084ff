"""Formats a learner's progress in a word book."""

from datetime import date

from coach.cards.books.plans import Overview
from coach.scheduling.book_pace import Standing
from handlers.kit.markup import bold, lines

_BAR_LENGTH = 10


def progress_text(overview: Overview) -> str:
    standing = overview.standing
    share = 1 - len(standing.left) / standing.total
    bar = ("▓" * int(share * _BAR_LENGTH)).ljust(_BAR_LENGTH, "░")
    skipped = f" · 跳过 {standing.skipped}" if standing.skipped else ""
    return lines(
        f"{bold(standing.deck)} 共 {standing.total} 词 {bar} {int(100 * share)}%",
        f"已学 {len(standing.learned)}（已掌握 {overview.mastered}）{skipped} · 还剩 {len(standing.left)}",
        _pace(standing) if standing.left else "这本书的新词学完了，接下来按时复习就好。",
    )


def today_text(standing: Standing) -> str:
    if not standing.left:
        return f"{standing.deck}的新词已经全部学完。"
    if standing.is_held_back:
        return "到期的卡片积得有点多，新词先等一等，复习完就继续。"
    if standing.room_today:
        return f"今天已学 {standing.done_today} 个新词，还有 {standing.room_today} 个。"
    return f"今天的 {standing.done_today} 个新词学完了。"


def reminder_text(standing: Standing) -> str:
    today = f"今天还有 {standing.room_today} 个新词，" if standing.room_today else ""
    exam = f"，离考试 {standing.days_to_exam} 天" if standing.days_to_exam else ""
    return f"{standing.deck}：{today}已学 {len(standing.learned)}，还剩 {len(standing.left)}{exam}。"


def _pace(standing: Standing) -> str:
    pace = f"每天 {standing.per_day} 个，{_day(standing.last_day, standing.today)}学完"
    exam = standing.plan.exam_date
    if not (exam and standing.days_to_exam):
        return pace
    is_late = standing.last_day >= exam
    return lines(
        pace,
        f"{_day(exam, standing.today)}考试，还有 {standing.days_to_exam} 天",
        "考前学不完整本，不过最常用的词排在最前面。" if is_late else None,
    )


def _day(day: date, today: date) -> str:
    return "今天" if day == today else f"{day.year}年" * (day.year != today.year) + f"{day.month}月{day.day}日"
