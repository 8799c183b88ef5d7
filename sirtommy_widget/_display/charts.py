"""The look that all plots share, and the kinds that several results draw. Imports Matplotlib."""

import base64
import io
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from .._intervals import wilson
from .._language import number, percent, say
from .report import shown_share

GREEN, GOLD, RED, BLUE, GREY = "#1d7a54", "#e0a020", "#b8323a", "#2b5fa8", "#7b8580"


class Plot(Figure):
    """A figure that a notebook shows once, whether or not it is a cell's last value."""

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        picture = io.BytesIO()
        self.savefig(picture, format="png")
        pyplot.close(self)
        return {"image/png": base64.b64encode(picture.getvalue()).decode()}


def figure(columns: int = 1, height: float = 3.6, width: float = 0) -> tuple[Figure, list[Axes]]:
    size = (width or (7 if columns == 1 else 9.5), height)
    made = pyplot.figure(figsize=size, layout="constrained", FigureClass=Plot, facecolor="white")
    panels = [made.add_subplot(1, columns, index + 1) for index in range(columns)]
    for axes in panels:
        axes.spines[["top", "right"]].set_visible(False)
        axes.set_axisbelow(True)
        axes.grid(axis="y", color="#e6e9e7")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(FuncFormatter(lambda value, _: _short(value)))
    return made, panels


def literal(text: str) -> str:
    """Users' text, safe from being read as a formula and short enough to fit."""
    text = " ".join(text.split())
    return (text if len(text) <= 60 else text[:59] + "…").replace("$", r"\$")


def title(axes: Axes, text: str) -> None:
    axes.set_title(text.replace("$", r"\$"), loc="left", fontsize=11, fontweight="bold")


def in_percent(axis: Any) -> None:
    axis.set_major_formatter(FuncFormatter(lambda share, _: _short(100 * share) + "%"))


def whole_ticks(axis: Any) -> None:
    axis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))


def running_share(axes: Axes, hits: Any, exact: bool) -> None:
    """How a share settles as trials add up, inside its interval."""
    first = 10 if len(hits) >= 100 else 1  # the first few would set the scale for all
    trials = np.unique(np.geomspace(first, len(hits), 400).round().astype(int))
    counts = np.cumsum([np.count_nonzero(part) for part in np.split(hits, trials[:-1])])
    if not exact:  # every order in turn is no random sample
        low, high = zip(*map(wilson, counts.tolist(), trials.tolist()), strict=True)
        axes.fill_between(trials, low, high, color=GREEN, alpha=0.16, lw=0, label=say("plot.band"))
        axes.set_ylim(0, min(1.02, max(high) * 1.05))
    axes.plot(trials, counts / trials, color=GREEN)
    share = counts[-1] / trials[-1]
    axes.axhline(share, color=GREY, lw=1, ls="--", label=percent(share))
    axes.set_xscale("log")
    axes.margins(x=0)
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: _short(value)))
    axes.xaxis.set_minor_formatter(FuncFormatter(lambda *_: ""))
    axes.set_xlabel(say("plot.deals_so_far"))
    in_percent(axes.yaxis)
    axes.legend(frameon=False)


def bars(axes: Axes, values: Sequence[float], shares: Sequence[float], mean: float) -> Any:
    """A distribution over whole numbers, with its mean marked."""
    drawn = axes.bar(values, shares, color=GREEN, width=0.85)
    mark_mean(axes, mean)
    whole_ticks(axes.xaxis)
    return drawn


def mark_mean(axes: Axes, mean: float) -> None:
    axes.axvline(mean, color="#333", lw=1, ls="--", label=say("plot.mean", mean=number(mean, 2)))
    in_percent(axes.yaxis)
    axes.legend(frameon=False)


def ranking(
    axes: Axes,
    labels: Sequence[str],
    values: Sequence[float],
    intervals: Sequence[tuple[float, float]],
    captions: Sequence[str],
) -> None:
    """A labelled bar for each value, top to bottom, with its interval."""
    rows = range(len(labels))
    axes.barh(rows, values, color=GREEN, height=0.6)
    for row, (low, high), caption in zip(rows, intervals, captions, strict=True):
        axes.plot([low, high], [row, row], color="#222", lw=1.3, marker="|" if low < high else "")
        axes.annotate(caption, (high, row), (6, 0), textcoords="offset points", va="center")
    axes.set_yticks(rows, list(map(literal, labels)))
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.set_xlim(0, max(high for _, high in intervals) * 1.18 or 1)
    axes.grid(False)
    axes.tick_params(axis="y", length=0)


def win_rates(axes: Axes, labels: Sequence[str], results: Sequence[Any]) -> None:
    """A ranking of anything that has `wins`, `games` and an `interval`."""
    rates = [result.wins / result.games for result in results]
    ranges = [result.interval or (rate, rate) for result, rate in zip(results, rates, strict=True)]
    captions = [shown_share(result.wins, result.games, result.interval) for result in results]
    ranking(axes, labels, rates, ranges, captions)
    in_percent(axes.xaxis)


def _short(value: float) -> str:
    return number(value, next((d for d in range(6) if abs(value - round(value, d)) < 1e-9), 6))
