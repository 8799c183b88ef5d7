"""Draws a `Chart` with Matplotlib, in the look that all plots share."""

import base64
import io

import matplotlib.axis
from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter

from . import chart
from .words import number

_MARKERS: dict[chart.Shape, tuple[str, int]] = {
    "dot": ("o", 24),
    "star": ("*", 150),
    "plus": ("P", 48),
    "diamond": ("D", 36),
    "triangle": ("^", 48),
    "square": ("s", 36),
    "cross": ("X", 48),
}
_BACKING = {
    "facecolor": "white",
    "edgecolor": "none",
    "pad": 1,
}  # It hides a rule behind a caption.
_LEVEL_NAMES = 7  # With more names, the x axis slants them.


class Plot(Figure):
    """A figure that a notebook shows once, whether or not it is a cell's last value."""

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        picture = io.BytesIO()
        self.savefig(picture, format="png")
        pyplot.close(self)
        return {"image/png": base64.b64encode(picture.getvalue()).decode()}


def draw(plot: chart.Chart) -> Figure:
    size = (plot.width, plot.height)
    figure = pyplot.figure(figsize=size, layout="constrained", FigureClass=Plot, facecolor="white")
    for place, panel in enumerate(plot.panels, 1):
        _draw_panel(figure.add_subplot(*plot.grid, place), panel)
    return figure


def _draw_panel(axes: Axes, panel: chart.Panel) -> None:
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_axisbelow(True)
    axes.set_title(_literal(panel.title), loc="left", fontsize=11, fontweight="bold")
    if panel.x.scale == "log":
        axes.set_xscale("log")
    for series in panel.series:
        _draw_series(axes, series)
    _mark_axis(axes.xaxis, panel.x)
    _mark_axis(axes.yaxis, panel.y)
    axes.set(xlim=panel.x.limits, ylim=panel.y.limits)

    if panel.y.names:
        axes.tick_params(axis="y", length=0)
    else:
        axes.grid(axis="y", color="#e6e9e7")
    for column in range(1, len(panel.x.names), 2):
        axes.axvspan(column - 0.5, column + 0.5, color="#f3f5f4", zorder=0)
    if len(panel.x.names) > _LEVEL_NAMES:
        axes.tick_params(axis="x", rotation=30)

    if not any(series.label for series in panel.series):
        return
    if panel.legend == "beside":
        axes.legend(frameon=False, loc="center left", bbox_to_anchor=(1, 0.5))
    elif panel.legend == "below":
        axes.figure.legend(frameon=False, loc="outside lower center", ncols=len(panel.series))
    else:
        axes.legend(frameon=False)


def _draw_series(axes: Axes, series: chart.Series) -> None:
    colour, label = series.colour, _literal(series.label)
    match series:
        case chart.Line(x, y, in_steps=True):
            axes.step(x, y, where="post", color=colour, label=label, lw=1, zorder=0.9)
        case chart.Line(x, y):
            axes.plot(x, y, color=colour, label=label)
        case chart.Band(x, low, high):
            axes.fill_between(x, low, high, color=colour, label=label, alpha=0.16, lw=0)
        case chart.Bars(x, heights):
            axes.bar(x, heights, series.width, series.bases, color=colour, label=label)
        case chart.Points(x, y, shape):
            marker, size = _MARKERS[shape]
            axes.scatter(x, y, size, colour, marker=marker, label=label, alpha=0.85, lw=0)
        case chart.Rule(axis, value):
            line = axes.axvline if axis == "x" else axes.axhline
            line(value, color=colour, label=label, lw=1, ls="--")
        case chart.Flag(text, x, y, foot):
            axes.vlines(x, foot, y - 0.01, colour, ":", lw=0.6)
            axes.text(x, y, _literal(text), ha="center", color=colour, size=9)
        case chart.Ranking():
            _draw_ranking(axes, series)


def _draw_ranking(axes: Axes, bars: chart.Ranking) -> None:
    rows = range(len(bars.values))
    axes.barh(rows, bars.values, color=bars.colour, height=0.6)
    for row, (low, high), caption in zip(rows, bars.intervals, bars.captions, strict=True):
        axes.plot([low, high], [row, row], color="#222", lw=1.3, marker="|" if low < high else "")
        axes.annotate(
            caption, (high, row), (6, 0), textcoords="offset points", va="center", bbox=_BACKING
        )


def _mark_axis(drawn: matplotlib.axis.Axis, axis: chart.Axis) -> None:
    drawn.set_label_text(_literal(axis.label))
    drawn.set_minor_formatter(NullFormatter())
    if axis.names:
        drawn.set_ticks(range(len(axis.names)), [_literal(name) for name in axis.names])
    elif axis.scale == "percent":
        drawn.set_major_formatter(FuncFormatter(_percent_tick))
    else:
        drawn.set_major_formatter(FuncFormatter(lambda value, _: _short(value)))
    if axis.scale == "whole":
        drawn.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))


def _percent_tick(share: float, _place: int) -> str:
    return _short(100 * share) + "%" if share < 1.001 else ""  # above 100% is room for text


def _short(value: float) -> str:
    """The number with no more decimals than it needs."""
    digits = 0
    while digits < 6 and abs(value - round(value, digits)) > 1e-9:
        digits += 1
    return number(value, digits)


def _literal(text: str) -> str:
    """Text that is safe from being read as a formula."""
    return text.replace("$", r"\$")
