"""A plot as plain data. Results describe their plots in these terms, for `plotting` to draw."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal, TypeAlias

from .._base.words import number, say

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
    """Text at `y`, on a dotted pole that stands at `foot`."""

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
