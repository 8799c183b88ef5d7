"""Describes a plot as plain data for `plotting`, and makes the panels that results share."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from .report import shown_share
from .statistics import Coverage, Share, wilson
from .words import number, percent, say

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

GREEN, GOLD, RED, BLUE, GREY = "#1d7a54", "#e0a020", "#b8323a", "#2b5fa8", "#7b8580"
TEAL, VIOLET, INK = "#1a9aa8", "#8a56ac", "#333333"

Numbers: TypeAlias = Sequence[float]
Shape: TypeAlias = Literal["dot", "star", "plus", "diamond", "triangle", "square", "cross"]


@dataclass(frozen=True, kw_only=True)
class Series:
    """Only a series with a label is in the legend."""

    label: str = ""
    colour: str = GREEN


@dataclass(frozen=True)
class Line(Series):
    x: Numbers
    y: Numbers
    _: KW_ONLY
    in_steps: bool = False


@dataclass(frozen=True)
class Band(Series):
    x: Numbers
    low: Numbers
    high: Numbers


@dataclass(frozen=True)
class Bars(Series):
    """Upright bars, which start from 0 unless they have `bases`."""

    x: Numbers
    heights: Numbers
    _: KW_ONLY
    width: float = 0.85
    bases: Numbers | None = None


@dataclass(frozen=True)
class Ranking(Series):
    """A level bar for each of the y axis's names, with its interval and a caption."""

    values: Numbers
    intervals: Sequence[tuple[float, float]]
    captions: Sequence[str]


@dataclass(frozen=True)
class Points(Series):
    x: Numbers
    y: Numbers
    shape: Shape = "dot"


@dataclass(frozen=True)
class Rule(Series):
    """A dashed line across the panel, where one axis has this value."""

    axis: Literal["x", "y"]
    value: float


@dataclass(frozen=True)
class Flag(Series):
    """A caption at the height `y`, with a dotted line down to the height `foot`."""

    text: str
    x: float
    y: float
    foot: float


@dataclass(frozen=True)
class Axis:
    """With `names`, the values 0, 1, 2 and so on are shown as those."""

    label: str = ""
    scale: Literal["number", "whole", "percent", "log"] = "number"
    _: KW_ONLY
    limits: tuple[float, float] | None = None
    names: Sequence[str] = ()


@dataclass(frozen=True)
class Panel:
    title: str
    x: Axis
    y: Axis
    series: Sequence[Series]
    _: KW_ONLY
    legend: Literal["inside", "beside", "below"] = "inside"


@dataclass(frozen=True)
class Chart:
    """Panels side by side, in rows of `columns` if that is given. The size is in inches."""

    panels: Sequence[Panel]
    _: KW_ONLY
    width: float = 7
    height: float = 3.6
    columns: int = 0

    @property
    def grid(self) -> tuple[int, int]:
        """How many rows and columns of panels it has."""
        columns = self.columns or len(self.panels)
        return -(-len(self.panels) // columns), columns


def mean_rule(mean: float, decimals: int = 2) -> Rule:
    return Rule("x", mean, label=say("plot.mean", mean=number(mean, decimals)), colour=INK)


_MOST_POINTS = 400
_LONGEST_NAME = 60


def running_share(title: str, label: str, hits: "NDArray[np.bool_]", coverage: Coverage) -> Panel:
    """How a share settles as trials add up, inside its interval."""
    import numpy as np  # A worksheet uses the other panels without NumPy.

    first = 10 if len(hits) >= 100 else 1  # The first few trials swing too far to plot.
    trials = np.unique(np.geomspace(first, len(hits), _MOST_POINTS).round().astype(int)).tolist()
    counts = np.cumsum([np.count_nonzero(part) for part in np.split(hits, trials[:-1])]).tolist()
    shares = [count / tried for count, tried in zip(counts, trials, strict=True)]
    series: list[Series] = []
    limits = None
    if coverage == "sample":
        low, high = zip(*map(wilson, counts, trials), strict=True)
        series.append(Band(trials, low, high, label=say("plot.band")))
        limits = (0, min(1.02, max(high) * 1.05))
    series += [Line(trials, shares), Rule("y", shares[-1], label=percent(shares[-1]), colour=GREY)]
    x = Axis(say("plot.deals_so_far"), "log", limits=(first, max(first + 1, len(hits))))
    return Panel(title, x, Axis(label, "percent", limits=limits), series)


def ranking(title: str, x: Axis, y_label: str, names: Sequence[str], bars: Ranking) -> Panel:
    """One bar a name, from top to bottom, with room for the captions."""
    reach = max(high for _, high in bars.intervals) * 1.18 or 1
    x = Axis(x.label, x.scale, limits=(0, reach))
    y = Axis(y_label, limits=(len(names) - 0.4, -0.6), names=list(map(shortened, names)))
    return Panel(title, x, y, [bars])


def win_rates(title: str, y_label: str, names: Sequence[str], shares: Sequence[Share]) -> Panel:
    rates = [float(share.rate) for share in shares]
    intervals = [share.interval or (float(share.rate), float(share.rate)) for share in shares]
    bars = Ranking(rates, intervals, [shown_share(share) for share in shares])
    return ranking(title, Axis(say("compare.rate"), "percent"), y_label, names, bars)


def shortened(name: str, most: int = _LONGEST_NAME) -> str:
    name = " ".join(name.split())
    return name if len(name) <= most else name[: most - 1] + "…"
