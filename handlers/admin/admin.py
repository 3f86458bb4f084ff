"""/admin: shows admins the bot's status. To anyone else, the command does not exist."""

from telegram import Update

from coach.engines.metered import EndpointUsage
from coach.operations.admin import Disputes, Report
from handlers.help.help import on_unknown_command
from handlers.kit.buttons import button, keyboard
from handlers.kit.context import Context
from handlers.kit.markup import bold, escape, lines
from handlers.kit.sending import show

_MOST_PATTERNS = 10


async def on_admin(update: Update, context: Context, _argument: str) -> None:
    if not await context.coach.access.is_admin(context.turn.learner_id):
        await on_unknown_command(update, "admin")
        return
    report = await context.coach.admin.report(context.turn)
    parts = (_learners(report), _queue(report), _endpoint(report.endpoint), _disputes(report))
    await show(
        update,
        "\n\n".join(parts),
        keyboard([button("刷新", "admin"), button("谁在用", "invite", "list"), button("邀请", "invite")]),
    )


def _learners(report: Report) -> str:
    return lines(
        bold("学员"),
        f"共 {report.learners} 人，24 小时内练过的 {report.active_in_a_day} 人，7 天内 {report.active_in_a_week} 人",
    )


def _queue(report: Report) -> str:
    waits = report.waits
    return lines(
        bold("队列"),
        f"{report.queued} 条待处理，最早的已等 {report.oldest_queued_s:.0f} 秒"
        if report.queued
        else "没有待处理的消息",
        f"最近 {waits.count} 条的等待：一半不超过 {waits.median_s:.1f} 秒，95% 不超过 {waits.p95_s:.1f} 秒，"
        f"最长 {waits.longest_s:.1f} 秒"
        if waits
        else None,
        f"本次启动以来有 {report.set_aside} 条三次都没处理成功，原因见日志" if report.set_aside else None,
    )


def _endpoint(usage: EndpointUsage | None) -> str:
    if usage is None:
        return lines(bold("模型接口"), "未设置")
    cap = f"（上限 {usage.cap}）" if usage.cap else ""
    return lines(
        bold("模型接口"),
        f"今天调用 {usage.calls} 次{cap}，失败 {sum(usage.failures.values())} 次",
        *(f"· {escape(kind)}：{count} 次" for kind, count in usage.failures.items()),
        "连续失败，暂停一分钟后再试" if usage.is_resting else None,
    )


def _disputes(report: Report) -> str:
    if not report.disputes.shown:
        return lines(bold("被点「我没写错」的纠错"), "还没有纠错记录")
    worst = list(report.disputes_by_pattern.items())[:_MOST_PATTERNS]
    return lines(
        bold("被点「我没写错」的纠错"),
        f"最近的纠错中：{_share(report.disputes)}",
        *(f"· {escape(pattern)}：{_share(disputes)}" for pattern, disputes in worst),
    )


def _share(disputes: Disputes) -> str:
    return f"{disputes.disputed}/{disputes.shown}（{disputes.disputed / disputes.shown:.0%}）"
