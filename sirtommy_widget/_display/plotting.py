"""Has a chart drawn by the painter that this Python has."""

from importlib.util import find_spec
from typing import TYPE_CHECKING, cast

from .chart import Chart

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def plotted(chart: Chart) -> "Figure":
    if not find_spec("matplotlib"):  # as in a browser, where Jupyter draws Vega-Lite by itself
        from .vega import VegaPlot

        return cast("Figure", VegaPlot(chart))
    from .drawing import draw  # loads Matplotlib

    return draw(chart)
