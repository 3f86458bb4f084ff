"""The picture in /stats: how much was done each day, and how much of it was right."""

from datetime import date, timedelta
from typing import TYPE_CHECKING

from coach.charts import BLUE, GREEN, ORANGE, picture
from coach.progress.stats import RECENT_DAYS, Stats
from domain.study_days import StudyDay

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_FEWEST_DAYS = 7
_MOST_DATE_LABELS = 7
_SMOOTHED_OVER = timedelta(days=7)


def stats_chart(stats: Stats) -> bytes | None:
    """None if the last thirty days hold nothing."""
    start = stats.today - timedelta(RECENT_DAYS - 1)
    chat = {day.day: day for day in stats.days if start <= day.day <= stats.today}
    studied = [day for day in (*chat, *stats.reviews_by_day) if day <= stats.today]
    if not studied:
        return None
    count = max((stats.today - min(studied)).days + 1, _FEWEST_DAYS)
    dates = [stats.today - timedelta(back) for back in reversed(range(count))]
    has_accuracy = len(chat) > 1

    def draw(figure: "Figure") -> None:
        panels = figure.subplots(1 + has_accuracy, squeeze=False, height_ratios=[4, 3][: 1 + has_accuracy])[:, 0]
        _draw_work(panels[0], dates, chat, stats.reviews_by_day)
        if has_accuracy:
            _draw_accuracy(panels[1], dates, chat)
        for axes in panels:
            ticks = range(count - 1, -1, -count // _MOST_DATE_LABELS)
            axes.set_xticks(ticks, [f"{dates[at].month}/{dates[at].day}" for at in ticks], fontsize=11)
            axes.set_xlim(-0.7, count - 0.3)

    return picture(draw, 5.6 if has_accuracy else 3.4)


def _draw_work(axes: "Axes", dates: list[date], chat: dict[date, StudyDay], reviews: dict[date, int]) -> None:
    days = [chat.get(day, StudyDay(day)) for day in dates]
    layers = (
        ("一次写对", GREEN, [day.messages - day.corrected for day in days]),
        ("被纠正", ORANGE, [day.corrected for day in days]),
        ("复习", BLUE, [reviews.get(day, 0) for day in dates]),
    )
    bottom = [0] * len(dates)
    for label, colour, heights in layers:
        if any(heights):
            axes.bar(range(len(dates)), heights, 0.75, bottom, color=colour, label=label)
            bottom = [below + height for below, height in zip(bottom, heights, strict=True)]
    axes.set_title("每天练了多少", pad=30)
    axes.set_ylim(0, max(*bottom, 4) * 1.05)
    axes.locator_params(axis="y", integer=True, nbins=5)
    axes.legend(ncols=3, loc="lower left", bbox_to_anchor=(0, 1), borderpad=0, handlelength=1, columnspacing=1.2)


def _draw_accuracy(axes: "Axes", dates: list[date], chat: dict[date, StudyDay]) -> None:
    places, shares = [at for at, day in enumerate(dates) if day in chat], []
    for at in places:
        week = [day for day in chat.values() if dates[at] - _SMOOTHED_OVER < day.day <= dates[at]]
        shares.append(100 - 100 * sum(day.faulty for day in week) / sum(day.messages for day in week))
    axes.plot(places, shares, color=GREEN, linewidth=2.5, marker="o", markersize=4, clip_on=False)
    last = (places[-1], shares[-1])
    axes.annotate(
        f"{shares[-1]:.0f}%", last, (0, -18 if shares[-1] > 80 else 8), textcoords="offset points", ha="center"
    )
    axes.set_title("没有明显错误的消息（7 天平均）")
    axes.set_ylim(0, 100)
    axes.set_yticks((0, 50, 100), ("0", "50%", "100%"))
