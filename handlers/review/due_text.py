"""Words what is due and the plan for a backlog, the same way on every screen."""

from coach.scheduling.backlog import CatchUp
from coach.scheduling.due import Due

_DAYS_NAMED_BY_DATE = 300


def due_text(due: Due) -> str:
    if not due.total:
        return "没有到期的内容"
    parts = f"（{due.cards} 张卡片、{due.patterns} 类错误）" if due.cards and due.patterns else ""
    return f"有 {due.total} 项到期{parts}"


def plan_text(plan: CatchUp | None) -> str | None:
    if plan is None:
        return None
    if plan.days == 1:
        return "今天就能补完，之后再学新词。"
    day = f"{plan.last_day.month}月{plan.last_day.day}日"
    end = f"约 {plan.days} 天" + (f"、到{day}" if plan.days < _DAYS_NAMED_BY_DATE else "")
    return f"不用一次做完：每天 {plan.per_day} 张，{end}补完，新词先等一等。{_today(plan)}"


def _today(plan: CatchUp) -> str:
    if plan.done_today >= plan.per_day:
        return "今天的份已经完成了。"
    return f"今天已做 {plan.done_today} 张。" if plan.done_today else ""
