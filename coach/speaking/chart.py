"""The picture of /trend. Each dimension has a small panel of its own, since seven lines in one would tangle."""

from collections.abc import Sequence
from statistics import fmean
from typing import TYPE_CHECKING

from coach.charts import BLUE, GREEN, GREY, ORANGE, picture
from coach.speaking.names import name
from coach.speaking.trend import Heading, Trend, series
from domain.speaking import DIMENSIONS, NATIVE, SpeakingSession

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_COLOURS = {Heading.RISING: GREEN, Heading.FALLING: ORANGE, Heading.STUCK: ORANGE}
_MOST_DOTS = 15  # past this, a running mean shows the way better than a line through every score
_SMOOTHED_OVER = 5
_WORDS = {
    False: ("上升", "停滞或下降", "横轴：第几次练习", "没有评分", f"线：{_SMOOTHED_OVER} 次平均"),
    True: ("Rising", "Stuck or falling", "Across: session", "Not rated", f"Line: mean of {_SMOOTHED_OVER}"),
}


def trend_chart(trend: Trend, *, in_english: bool) -> bytes:
    """A PNG. This blocks."""
    *_, not_rated, _ = _WORDS[in_english]
    count = len(trend.sessions)
    if count == 1:
        return _profile(trend.sessions[0], not_rated, in_english)
    headings = {course.dimension: course.heading for course in trend.courses}

    def draw(figure: "Figure") -> None:
        grid = figure.add_gridspec(5, 2, height_ratios=(1.9, 1, 1, 1, 1))
        for index, key in enumerate((NATIVE, *DIMENSIONS)):
            axes = figure.add_subplot(grid[divmod(index + 1, 2)] if index else grid[0, :])
            points = series(trend.sessions, key)
            _frame(axes, count, points, is_native=not index)
            _plot(axes, points, count, _COLOURS.get(headings.get(key, Heading.UNKNOWN), BLUE))
            latest = f"{points[-1][1]}{'' if index else ' / 100'}" if points else not_rated
            axes.set_title(f"{name(key, in_english=in_english)}  {latest}", fontsize=13 if index else 15)
        _legend(figure.add_subplot(grid[4, 1]), count, in_english)

    return picture(draw, height_inches=7.6)


def _profile(session: SpeakingSession, not_rated: str, in_english: bool) -> bytes:
    """One session has no course yet, so its scores stand side by side."""

    def draw(figure: "Figure") -> None:
        axes, scores = figure.add_subplot(), [session.scores[key] for key in DIMENSIONS]
        names = [name(key, in_english=in_english) for key in DIMENSIONS]
        bars = axes.barh(names, [score or 0 for score in scores], height=0.6, color=BLUE)
        axes.bar_label(bars, [str(score or not_rated) for score in scores], padding=4)
        axes.set(xlim=(0, 10.9), xticks=range(0, 11, 2))
        axes.invert_yaxis()
        axes.grid(visible=False)
        axes.tick_params(length=0)
        native = not_rated if session.scores[NATIVE] is None else f"{session.scores[NATIVE]} / 100"
        axes.set_title(f"{name(NATIVE, in_english=in_english)}  {native}", fontsize=15)

    return picture(draw, height_inches=3.8)


def _frame(axes: "Axes", count: int, points: Sequence[tuple[int, int]], *, is_native: bool) -> None:
    from matplotlib.ticker import MaxNLocator

    margin = max(0.3, count * 0.03)
    axes.set_xlim(1 - margin, count + margin)
    axes.xaxis.set_major_locator(MaxNLocator(8 if is_native else 5, integer=True, steps=(1, 2, 5, 10), min_n_ticks=1))
    axes.tick_params(labelsize=11, length=0, labelcolor="#555b66")
    if is_native:
        scores = [score for _, score in points] or [0, 100]
        axes.set_ylim(max(min(scores) - 8, -3), min(max(scores) + 8, 103))
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True, steps=(1, 2, 5, 10)))
    else:
        axes.set_ylim(0.2, 10.8)
        axes.set_yticks((2, 6, 10))


def _plot(axes: "Axes", points: Sequence[tuple[int, int]], count: int, colour: str) -> None:
    numbers, scores = [number for number, _ in points], [score for _, score in points]
    if count <= _MOST_DOTS or len(points) < _SMOOTHED_OVER:
        axes.plot(numbers, scores, "o-", color=colour, linewidth=2, markersize=5)
        return
    means = [fmean(scores[max(end - _SMOOTHED_OVER, 0) : end]) for end in range(1, len(scores) + 1)]
    axes.plot(numbers, scores, "o", color=colour, markersize=2.5, alpha=0.35, markeredgewidth=0)
    axes.plot(numbers, means, color=colour, linewidth=2)


def _legend(axes: "Axes", count: int, in_english: bool) -> None:
    rising, stuck, across, _, smoothed = _WORDS[in_english]
    notes = [(f"● {rising}", GREEN), (f"● {stuck}", ORANGE), (across, GREY)]
    notes += [(smoothed, GREY)] if count > _MOST_DOTS else []
    axes.axis("off")
    for row, (text, colour) in enumerate(notes):
        axes.text(0, 1 - 0.32 * row, text, color=colour, fontsize=11, transform=axes.transAxes, in_layout=False)
