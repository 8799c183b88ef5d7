"""The results of `chance` and `sample`, and how many digits a mean deserves."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import ceil, floor, log10
from types import FunctionType
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .._core.chart import Chart, mean_rule, running_share
from .._core.errors import BadInput, WrongType
from .._core.pickling import as_plain_data
from .._core.plotting import plotted
from .._core.report import BareReport, Report, Reported, number_range, precision, shown_share
from .._core.rules import Rules
from .._core.statistics import Share, mean_interval, skewed_interval
from .._core.words import number, say
from .deals import Deals
from .frequencies import MOST_BARS, Frequencies, Summary, binned_if_long, empty_table, summary_of
from .outcomes import Boxed, Kind, Outcome, as_outcome, kind_of, natural_order

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_COCHRANS_RULE = 25  # Student's interval needs this many values for each unit of squared skewness
_STRETCH = 1.5
_USUAL_FIGURES, _MOST_FIGURES = 4, 12


def interval_of_mean(values: NDArray[Any]) -> tuple[float, float] | None:
    """None if all the values are equal, since they say nothing of a rare different one."""
    extremes = float(values.min()), float(values.max())
    mean, count = float(values.mean()), len(values)
    if extremes[0] == extremes[1]:
        return None
    deviation = float(values.std(ddof=1))
    skewness = float(np.mean(((values - mean) / deviation) ** 3))
    if count > _COCHRANS_RULE * skewness**2:
        return mean_interval(mean, deviation, count)
    low, high = extremes
    if np.any((low < values) & (values < high)):  # values that vary may go past those seen
        low, high = mean - _STRETCH * (mean - low), mean + _STRETCH * (high - mean)
    return skewed_interval(mean, deviation, count, (low, high))


def decimals_for(value: float, interval: tuple[float, float] | None = None) -> int:
    """Decimals enough for two figures of the interval's width, or else four of the value."""
    size = floor(log10(abs(value))) + 1 if value else 1
    if not interval or interval[0] == interval[1]:
        return max(0, _USUAL_FIGURES - size)
    wanted = 1 - floor(log10(interval[1] - interval[0]))
    return max(0, min(wanted, _MOST_FIGURES - size) if value else wanted)


_MOST_ROWS_SHOWN, _LONGEST_LABEL, _FIGURES = 20, 60, 14


@dataclass(eq=False, repr=False, kw_only=True)
class Answers(Reported):
    partial: bool
    _deals: Deals
    _answers: NDArray[np.floating[Any]]  # only those of the deals in which `given` held
    _conditional: bool
    _names_a_card: bool
    _label: str = ""
    _outcomes: tuple[Outcome, ...] = ()  # with categories or pairs, the answers are places here
    _card_rules: Rules | None = None  # with `cards=True`, for which `_deals` may be a stand-in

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
        if self._card_rules and self._deals.lists_orders:
            deals = deals.replace(str(self._deals.rules), str(self._card_rules))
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
            notes.append(
                say("question.constant_cards" if self._card_rules else "question.constant")
            )
        return Report(say("question.share", hits=hits, trials=trials, share=share), notes=notes)


class Sample(Answers):
    """What `sample` returns: a quantity's `values`, their `frequencies`, and their statistics.

    Categories and pairs have no mean, median or other statistic of numbers. `partial` is true if
    the run was interrupted.

    >>> st.sample(lambda ranks: ranks[0], deals=[7, 8]).values.tolist()
    [5, 6]
    """

    @property
    def values(self) -> NDArray[Any]:
        """The values, in the deals' order."""
        if self._outcomes:
            return np.fromiter(self._outcomes, object)[self._answers.astype(np.intp)]
        return whole_if_possible(self._answers)

    @property
    def frequencies(self) -> dict[Any, int]:
        """How many times each value came up, in order of the values."""
        if self._outcomes:
            return dict(zip(self._outcomes, _counted(self._answers).values(), strict=True))
        values = self.values
        if values.dtype != np.int64:  # 0.1 + 0.2 is the same value as 0.3
            values = values.round(_FIGURES - ceil(log10(np.abs(values).max())))
        return _counted(values)

    @property
    def mean(self) -> float | Fraction:
        """The mean: an exact `Fraction` for whole values over every order."""
        mean = self._summary("mean").mean
        return mean if self._is_exact else float(mean)

    @property
    def interval(self) -> tuple[float, float] | None:
        """The mean's 95% interval, or None if it is exact or all the values are equal."""
        self._summary("interval")
        return interval_of_mean(self._answers) if self._deals.coverage == "sample" else None

    @property
    def median(self) -> float:
        """The middle value, or halfway between the two middle ones."""
        return self._summary("median").quartiles[1]

    @property
    def quartiles(self) -> tuple[float, float, float]:
        """The values a quarter, a half and three quarters of the way through the sorted values.

        A quartile that falls between two values is halfway between them. This is Hyndman and
        Fan's definition 2, which NumPy calls "averaged_inverted_cdf".
        """
        return self._summary("quartiles").quartiles

    @property
    def standard_deviation(self) -> float | None:
        """It divides by n − 1, or by n if every order was tried. A single value gives None."""
        return self._summary("standard_deviation").deviation

    def table(self) -> Reported:
        """Show the frequency table, which for pairs is a two-way table with totals.

        >>> print(st.sample(lambda ranks: "low" if ranks[0] < 7 else "high", 100).table())
        Frequency table
        Result  Count  Share
        high       55  55.0%
        low        45  45.0%
        """
        title = say("lab.two_way_table" if self._kind == "pair" else "lab.frequency_table")
        return BareReport(Report(title, self._frequencies().rows()))

    def plot(self) -> "Figure":
        """Draw a histogram of numbers, or a bar for each category or pair.

        >>> figure = st.sample(lambda ranks: ranks.index(1) + 1).plot()
        """
        return plotted(self._chart())

    @property
    def _kind(self) -> Kind:
        return "number" if not self._outcomes else kind_of(self._outcomes) or "category"

    @property
    def _is_exact(self) -> bool:
        return self._deals.coverage == "every order"

    @cached_property
    def _summary_of_numbers(self) -> Summary:
        return summary_of(_counted(self.values), is_whole_law=self._is_exact)

    def _summary(self, wanted: str) -> Summary:
        if self._outcomes:
            raise WrongType("question.not_numbers", what=wanted)
        return self._summary_of_numbers

    def _frequencies(self, *, binned: bool = False) -> Frequencies:
        table = empty_table(self._kind, seen := self.frequencies)
        table = (binned_if_long(table) if binned else table).filled(seen, {})
        label = "" if self._outcomes and self._label == say("question.value") else self._label
        labels = ["", ""] if table.columns else [label]
        return Frequencies(table, labels, coverage=self._deals.coverage)

    def _chart(self) -> Chart:
        frequencies = self._frequencies(binned=True)
        if (found := max(map(len, frequencies.table.sides))) > MOST_BARS:
            raise BadInput("question.too_many_bars", found=number(found), most=MOST_BARS)
        rules = [] if self._outcomes else [mean_rule(float(self.mean), self._decimals)]
        return frequencies.chart(say("question.histogram"), *rules)

    @property
    def _decimals(self) -> int:
        return decimals_for(float(self.mean), self.interval)

    def _report(self) -> Report:
        if self._outcomes:
            return self._report_of_categories()
        mean = number(float(self.mean), self._decimals)
        if isinstance(self.mean, Fraction):
            mean = f"{self.mean} ≈ {mean}"
        notes = []
        if self.interval:
            notes.append(say("results.interval", range=number_range(self.interval, self._decimals)))
        elif self._is_exact:
            notes.append(say("results.exact"))
        elif self._deals.coverage == "sample" and self.trials > 1:
            notes.append(say("question.all_equal"))
        notes.append(self._summary_of_numbers.spread(max(1, self._decimals)))
        return Report(say("question.mean", mean=mean), notes=[*notes, *self._source()])

    def _report_of_categories(self) -> Report:
        notes = [say("results.exact")] * self._is_exact + self._source()
        if max(map(len, empty_table(self._kind, self._outcomes).sides)) > _MOST_ROWS_SHOWN:
            return Report(say("question.long_table", found=number(len(self._outcomes))), (), notes)
        return replace(self.table()._report(), notes=notes)  # noqa: SLF001


def _counted(values: NDArray[Any]) -> dict[Any, int]:
    seen, counts = np.unique(values, return_counts=True)
    return dict(zip(seen.tolist(), counts.tolist(), strict=True))


def coded(answers: NDArray[Any], name: str) -> tuple[NDArray[Any], tuple[Outcome, ...]]:
    """Categories and pairs as their places in a list of the different ones, and that list."""
    if answers.dtype != object:
        return answers[~np.isnan(answers)], ()
    found = [each.outcome if isinstance(each, Boxed) else as_outcome(each) for each in answers]
    counted = [each for each in found if each is not None]
    outcomes = tuple(sorted(set(counted), key=natural_order))
    if kind_of(outcomes) is None:
        raise BadInput("question.pairs_and_not", name=name)
    places = {each: place for place, each in enumerate(outcomes)}
    return np.array([places[each] for each in counted], np.float64), outcomes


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
