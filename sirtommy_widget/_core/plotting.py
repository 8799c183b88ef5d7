"""Has a `Chart` drawn by Matplotlib, or describes it in Vega-Lite where there is no Matplotlib."""

import json
from collections.abc import Iterator
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from . import chart
from .chart import Chart
from .errors import MissingExtra
from .words import catalogue, current_language

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def plotted(chart: Chart) -> "Figure":
    if not find_spec("matplotlib"):  # as in a browser, where Jupyter draws Vega-Lite by itself
        return cast("Figure", VegaPlot(chart))
    from .drawing import draw  # loads Matplotlib

    return draw(chart)


Spec: TypeAlias = dict[str, Any]

MIME_TYPE = "application/vnd.vegalite.v5+json"

_PIXELS_AN_INCH, _AROUND_A_PANEL, _BESIDE_A_PANEL = 80, 70, 110
_STAR = "M0,-1.6L.4,-.5L1.5,-.5L.6,.2L.9,1.3L0,.6L-.9,1.3L-.6,.2L-1.5,-.5L-.4,-.5Z"
_SHAPES = {"dot": "circle", "star": _STAR, "plus": "cross", "cross": "triangle-down"}
_LEGENDS = {"inside": "top", "beside": "right", "below": "bottom"}


class VegaPlot:
    """It shows when it is a cell's last value."""

    def __init__(self, plot: chart.Chart) -> None:
        self._title, self._spec = plot.panels[0].title, specification(plot)

    def savefig(self, *_: object, **__: object) -> None:
        raise MissingExtra("extra.matplotlib")

    def __repr__(self) -> str:
        return f"<{self._title}>"

    def _repr_mimebundle_(self, **_: object) -> dict[str, object]:
        return {MIME_TYPE: self._spec}


def specification(plot: chart.Chart) -> Spec:
    marks = catalogue(current_language())["number"]
    numbers = {"decimal": marks["point"], "thousands": marks["thousands"], "grouping": [3]}
    rows, columns = plot.grid
    size = {
        "width": plot.width * _PIXELS_AN_INCH / columns - _BESIDE_A_PANEL,
        "height": plot.height * _PIXELS_AN_INCH / rows - _AROUND_A_PANEL,
    }
    spec = {
        "$schema": "https://vega.github.io/schema/vega-lite/v5.json",  # a name: it is not fetched
        "columns": columns,
        "concat": [size | _panel(panel) for panel in plot.panels],
        "resolve": {"scale": {"color": "independent", "shape": "independent"}},
        "config": {
            "background": "white",
            "padding": 10,
            "view": {"stroke": "transparent"},
            "title": {"anchor": "start", "frame": "group", "fontSize": 14},
            "axis": {"labelFontSize": 12, "titleFontSize": 13, "titleFontWeight": "normal"},
            "legend": {"labelFontSize": 12, "labelLimit": 300},
            "locale": {"number": numbers | {"currency": ["", ""]}},
        },
    }
    return dict(json.loads(json.dumps(spec, default=float)))  # NumPy's numbers become plain ones


def _panel(panel: chart.Panel) -> Spec:
    named = [series for series in panel.series if series.label]
    labels = [series.label for series in named]
    legend = {"title": None, "orient": _LEGENDS[panel.legend], "symbolOpacity": 0.85}
    axes = {"x": _axis(panel.x, is_upright=False), "y": _axis(panel.y, is_upright=True)}
    keys = {"color": [series.colour for series in named]}
    if any(isinstance(series, chart.Points) for series in named):
        keys["shape"] = [_shape(getattr(series, "shape", "dot")) for series in named]
    layers = []
    for series in panel.series:
        for at, (mark, columns) in enumerate(_marks(series)):
            encoding: Spec = {name: {"field": name} | axes.get(name, {}) for name in columns}
            if series.label and at == 0:
                for key in keys.keys() if mark["type"] == "point" else ["color"]:
                    scale = {"domain": labels, "range": keys[key]}
                    encoding[key] = {"datum": series.label, "scale": scale, "legend": legend}
            rows = [
                dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)
            ]
            mark = {"color": series.colour, "clip": mark["type"] != "text"} | mark
            layers.append({"data": {"values": rows}, "mark": mark, "encoding": encoding})
    return {"title": panel.title, "layer": layers}


def _axis(axis: chart.Axis, *, is_upright: bool) -> Spec:
    scale: Spec = {"type": "log" if axis.scale == "log" else "linear", "zero": False}
    drawn: Spec = {"grid": is_upright and not axis.names, "gridColor": "#e6e9e7", "tickCount": 6}
    if axis.limits:
        is_reversed = axis.limits[0] > axis.limits[1]
        scale |= {"domain": sorted(axis.limits), "reverse": is_reversed, "nice": False}
    if axis.names:
        names = json.dumps(list(axis.names))
        drawn |= {"values": list(range(len(axis.names))), "labelExpr": f"{names}[datum.value]"}
        drawn |= {"labelLimit": 300, "labelOverlap": False, "tickCount": len(axis.names)}
        drawn |= {"labelAngle": -30 if len(axis.names) > 7 and not is_upright else 0}
    elif axis.scale == "percent":  # above 100% is room for text
        drawn |= {"labelExpr": "datum.value > 1.001 ? '' : format(datum.value, '.3~%')"}
    elif axis.scale == "log":
        drawn |= {"values": [10**power for power in range(10)], "format": ","}
    elif axis.scale == "whole":
        drawn |= {"tickMinStep": 1, "format": ",d"}
    return {"type": "quantitative", "title": axis.label, "scale": scale, "axis": drawn}


def _marks(series: chart.Series) -> Iterator[tuple[Spec, dict[str, Any]]]:
    """Each mark, with the columns of its data."""
    match series:
        case chart.Line(x, y, in_steps=True):
            yield {"type": "line", "interpolate": "step-after", "strokeWidth": 1}, {"x": x, "y": y}
        case chart.Line(x, y):
            yield {"type": "line"}, {"x": x, "y": y}
        case chart.Band(x, low, high):
            yield {"type": "area", "opacity": 0.16}, {"x": x, "y": low, "y2": high}
        case chart.Bars(x, heights):
            bases = series.bases or [0] * len(x)
            tops = [base + height for base, height in zip(bases, heights, strict=True)]
            left, right = ([at + side * series.width / 2 for at in x] for side in (-1, 1))
            yield {"type": "rect"}, {"x": left, "x2": right, "y": bases, "y2": tops}
        case chart.Points(x, y, shape):
            mark = {"type": "point", "filled": True, "size": 30 if shape == "dot" else 70}
            yield mark | {"shape": _shape(shape), "opacity": 0.85}, {"x": x, "y": y}
        case chart.Rule(axis, value):
            yield {"type": "rule", "strokeDash": [5, 3]}, {axis: [value]}
        case chart.Flag(text, x, y, foot):
            yield {"type": "rule", "strokeDash": [1, 2]}, {"x": [x], "y": [foot], "y2": [y]}
            yield {"type": "text", "baseline": "bottom"}, {"x": [x], "y": [y], "text": [text]}
        case chart.Ranking(values, intervals, captions):
            rows, (low, high) = list(range(len(values))), zip(*intervals, strict=True)
            sides = {"y": [row - 0.3 for row in rows], "y2": [row + 0.3 for row in rows]}
            yield {"type": "rect"}, {"x": [0] * len(rows), "x2": values, **sides}
            yield {"type": "rule", "color": chart.INK}, {"x": low, "x2": high, "y": rows}
            caption = {"type": "text", "align": "left", "dx": 6, "color": chart.INK, "fontSize": 12}
            yield caption, {"x": high, "y": rows, "text": captions}


def _shape(shape: str) -> str:
    return _SHAPES.get(shape, shape)
