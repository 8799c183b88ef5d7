"""The results of `chance` and `sample`."""

from dataclasses import dataclass
from fractions import Fraction
from types import FunctionType
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ..._base.statistics import Share
from ..._base.words import number, say
from ..._display.chart import Axis, Bars, Chart, Panel, mean_rule
from ..._display.panels import running_share
from ..._display.plotting import plotted
from ..._display.report import Report, Reported, number_range, precision, shown_share
from ..._rules.pickling import as_plain_data
from ..running.deals import Deals
from .means import decimals_for, interval_of_mean

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_BARS, _LONGEST_LABEL = 60, 60


@dataclass(eq=False, repr=False, kw_only=True)
class Answers(Reported):
    partial: bool
    _deals: Deals
    _answers: NDArray[np.floating[Any]]  # only those of the deals in which `given` held
    _conditional: bool
    _names_a_card: bool
    _label: str

    __reduce_ex__ = as_plain_data

    @property
    def games(self) -> int:
        """How many deals were tried."""
        return len(self._deals)

    @property
    def trials(self) -> int:
        """How many of the deals were counted: those in which `given` held."""
        return len(self._answers)

    def _source(self) -> list[str]:
        deals = self._deals.described(partial=self.partial)
        if not self._conditional:
            return [deals]
        return [say("question.held", trials=number(self.trials), games=number(self.games)), deals]


class Estimate(Answers):
    """What `chance` returns: the event happened `hits` times in `trials`.

    `partial` is true if the run was interrupted.

    >>> first_is_low = st.chance(lambda ranks: ranks[0] < 7, 100)
    >>> first_is_low.hits, first_is_low.trials, first_is_low.estimate
    (45, 100, 0.45)
    """

    @property
    def hits(self) -> int:
        """How many times the event happened."""
        return int(np.count_nonzero(self._answers))

    @property
    def estimate(self) -> float | Fraction:
        """The share of hits: an exact `Fraction` if every order was tried."""
        return self._share.rate

    @property
    def interval(self) -> tuple[float, float] | None:
        """Wilson's 95% interval, or None if the answer is exact."""
        return self._share.interval

    def plot(self) -> "Figure":
        """Draw how the estimate settles as deals add up.

        >>> figure = st.chance(lambda ranks: ranks[0] < 7).plot()
        """
        return plotted(self._chart())

    @property
    def _share(self) -> Share:
        return Share(self.hits, self.trials, self._deals.coverage)

    def _chart(self) -> Chart:
        title, label = say("question.running"), say("plot.share_of_games")
        return Chart([running_share(title, label, self._answers != 0, self._deals.coverage)])

    def _report(self) -> Report:
        hits, trials, share = number(self.hits), number(self.trials), shown_share(self._share)
        notes = [*precision(self._share), *self._source()]
        if self.hits == 0 or (self.hits == self.trials and self._names_a_card):
            notes.append(say("question.constant"))
        return Report(say("question.share", hits=hits, trials=trials, share=share), notes=notes)


class Sample(Answers):
    """What `sample` returns: a quantity's `values`, with their `mean` and its `interval`.

    `partial` is true if the run was interrupted.

    >>> st.sample(lambda ranks: ranks[0], deals=[7, 8]).values.tolist()
    [5, 6]
    """

    @property
    def values(self) -> NDArray[Any]:
        """The values, in the deals' order."""
        return whole_if_possible(self._answers)

    @property
    def mean(self) -> float | Fraction:
        """The mean: an exact `Fraction` for whole values over every order."""
        values = self.values
        if self._deals.coverage == "every order" and values.dtype == np.int64:
            return Fraction(int(values.sum()), self.trials)
        return float(values.mean())

    @property
    def interval(self) -> tuple[float, float] | None:
        """The mean's 95% interval, or None if it is exact or all the values are equal."""
        return interval_of_mean(self._answers) if self._deals.coverage == "sample" else None

    def plot(self) -> "Figure":
        """Draw a histogram of the values.

        >>> figure = st.sample(lambda ranks: ranks.index(1) + 1).plot()
        """
        return plotted(self._chart())

    def _chart(self) -> Chart:
        values = self.values
        is_whole = values.dtype == np.int64
        if is_whole and np.ptp(values) < _MOST_BARS:
            seen, counts = np.unique(values, return_counts=True)
            bars = Bars(seen.tolist(), (counts / self.trials).tolist())
        else:
            counts, edges = np.histogram(values, _MOST_BARS // 2)
            middles, width = (edges[:-1] + edges[1:]) / 2, 0.9 * (edges[1] - edges[0])
            bars = Bars(middles.tolist(), (counts / self.trials).tolist(), width=float(width))
        x = Axis(self._label or say("question.value"), "whole" if is_whole else "number")
        y = Axis(say("plot.share_of_games"), "percent")
        mean = mean_rule(float(self.mean), self._decimals)
        return Chart([Panel(say("question.histogram"), x, y, [bars, mean])])

    @property
    def _decimals(self) -> int:
        return decimals_for(float(self.mean), self.interval)

    def _report(self) -> Report:
        mean = number(float(self.mean), self._decimals)
        if isinstance(self.mean, Fraction):
            mean = f"{self.mean} ≈ {mean}"
        notes = []
        if self.interval:
            notes.append(say("results.interval", range=number_range(self.interval, self._decimals)))
        elif self._deals.coverage == "every order":
            notes.append(say("results.exact"))
        elif self._deals.coverage == "sample" and self.trials > 1:
            notes.append(say("question.all_equal"))
        return Report(say("question.mean", mean=mean), notes=[*notes, *self._source()])


def whole_if_possible(values: NDArray[np.floating[Any]]) -> NDArray[Any]:
    whole = np.all(values == values.round()) and np.abs(values).max() < 2**36
    return values.astype(np.int64) if whole else values


def label_of(quantity: object) -> str:
    """For an axis: a function's docstring if it is one short line, or else its name."""
    name, summary = getattr(quantity, "__name__", ""), (quantity.__doc__ or "").strip()
    if not isinstance(quantity, FunctionType) or not name.isidentifier():
        return say("question.value")
    is_short = 0 < len(summary) <= _LONGEST_LABEL and "\n" not in summary
    return summary.removesuffix(".") if is_short else say("question.value_of", name=name)
