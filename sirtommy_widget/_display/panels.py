"""The kinds of panel that several results show."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .._base.statistics import Coverage, Share, wilson
from .._base.words import percent, say
from .chart import GREY, Axis, Band, Line, Panel, Ranking, Rule, Series
from .report import shown_share

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_MOST_POINTS = 400
_LONGEST_NAME = 60


def running_share(title: str, label: str, hits: "NDArray[np.bool_]", coverage: Coverage) -> Panel:
    """How a share settles as trials add up, inside its interval."""
    import numpy as np  # a worksheet uses the other panels without it

    first = 10 if len(hits) >= 100 else 1  # the first few would set the scale for all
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
    y = Axis(y_label, limits=(len(names) - 0.4, -0.6), names=[_shortened(name) for name in names])
    return Panel(title, x, y, [bars])


def win_rates(title: str, y_label: str, names: Sequence[str], shares: Sequence[Share]) -> Panel:
    rates = [float(share.rate) for share in shares]
    intervals = [share.interval or (float(share.rate), float(share.rate)) for share in shares]
    bars = Ranking(rates, intervals, [shown_share(share) for share in shares])
    return ranking(title, Axis(say("compare.rate"), "percent"), y_label, names, bars)


def _shortened(name: str) -> str:
    name = " ".join(name.split())
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
