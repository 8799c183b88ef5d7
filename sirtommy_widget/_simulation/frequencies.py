"""Outcomes counted in rows and columns, with their statistics, their text and their plot.

It serves `sample` and experiments alike, and needs no NumPy. An exact law is a table whose weights
are chances.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate, pairwise
from math import floor, fsum, hypot, log10, sqrt
from typing import Any, TypeAlias

from .._core.cards import Card, code
from .._core.chart import (
    GOLD,
    GREY,
    Axis,
    Bars,
    Chart,
    Panel,
    Points,
    Ranking,
    Rule,
    Series,
    ranking,
)
from .._core.report import shown_chance, shown_share
from .._core.statistics import Coverage, Share
from .._core.words import number, say
from .outcomes import Kind, Outcome, natural_order

Spot: TypeAlias = tuple[int, int]

MOST_BARS, _MOST_BINS = 60, 30


@dataclass
class FrequencyTable:
    kind: Kind
    rows: list[Any]
    columns: list[Any] = field(default_factory=list)  # only a pair has them
    bin_width: float | None = None  # with it, a row is the low end of a bin
    counts: Counter[Spot] = field(default_factory=Counter)
    chances: dict[Spot, Fraction] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._places = [{each: at for at, each in enumerate(side)} for side in self.sides]

    @property
    def sides(self) -> list[list[Any]]:
        return [self.rows, self.columns] if self.columns else [self.rows]

    @property
    def bar_width(self) -> float:
        """Two far-apart values, such as a stake and a prize, must not look like two wide bins."""
        span = self.rows[-1] - self.rows[0]
        gap = min((b - a for a, b in pairwise(self.rows)), default=max(1, abs(self.rows[0]) / 100))
        widest = max(1, span / 12) if span else gap
        return self.bin_width or float(max(min(gap, widest), span / 100))

    def spot(self, each: Any) -> Spot:
        if self.columns:
            return self._places[0][each[0]], self._places[1][each[1]]
        if self.bin_width:
            return _bin(each, self.bin_width) - _bin(self.rows[0], self.bin_width), 0
        return self._places[0][each], 0

    def filled(self, seen: Mapping[Any, int], chances: Mapping[Any, Fraction]) -> "FrequencyTable":
        for each, times in seen.items():
            self.counts[self.spot(each)] += times
        for each, chance in chances.items():
            spot = self.spot(each)
            self.chances[spot] = self.chances.get(spot, 0) + chance
        return self


def empty_table(
    kind: Kind, outcomes: Iterable[Any], first: Sequence[Iterable[Outcome]] = ((), ())
) -> FrequencyTable:
    """Each side begins with those of `first`, and goes on in the natural order."""
    known = set(outcomes)
    if kind == "pair":
        rows, columns = (_ordered({each[at] for each in known}, first[at]) for at in (0, 1))
        return FrequencyTable(kind, rows, columns)
    return FrequencyTable(kind, _ordered(known, () if kind == "number" else first[0]))


def binned_if_long(table: FrequencyTable) -> FrequencyTable:
    """An empty table of many numbers becomes one of bins with round ends."""
    if table.kind != "number" or len(table.rows) <= MOST_BARS:
        return table
    low, high = table.rows[0], table.rows[-1]
    unit = 10.0 ** floor(log10((high - low) / _MOST_BINS))
    width = next(
        unit * step for step in (1, 2, 5, 10, 20) if unit * step * _MOST_BINS >= high - low
    )
    bins = range(_bin(low, width), _bin(high, width) + 1)
    return FrequencyTable(
        "number", [float(index * _decimal(width)) for index in bins], bin_width=width
    )


def _ordered(known: set[Outcome], first: Iterable[Outcome]) -> list[Outcome]:
    if all(isinstance(each, bool) for each in known):
        known = {True, False}
    leading = [each for each in first if each in known]
    return leading + sorted(known.difference(leading), key=natural_order)


def _bin(value: float, width: float) -> int:
    return floor(Fraction(str(value)) / _decimal(width))  # in floats, 0.6 / 0.2 is under 3


def _decimal(width: float) -> Fraction:
    return Fraction(f"{width:.1g}")


@dataclass(frozen=True)
class Summary:
    least: float
    quartiles: tuple[float, float, float]
    most: float
    mean: float | Fraction  # a fraction if the values are whole and the weights exact
    deviation: float | None  # one trial has none

    def spread(self, decimals: int) -> str:
        """A sentence with the median, the quartiles and the standard deviation."""
        lower, median, upper = (_trimmed(each, decimals) for each in self.quartiles)
        deviation = "–" if self.deviation is None else _trimmed(self.deviation, decimals)
        return say("question.spread", median=median, lower=lower, upper=upper, deviation=deviation)


def summary_of(weights: Mapping[Any, Any], *, is_whole_law: bool = False) -> Summary:
    """A sample's variance is divided by n − 1, and that of a whole law by n."""
    values = sorted(value for value, weight in weights.items() if weight)
    running = list(accumulate(weights[value] for value in values))
    total = running[-1]

    def quartile(quarters: int) -> float:
        """Hyndman and Fan's definition 2, which gives the median that schools teach."""
        share = Fraction(quarters, 4) * total
        low, high = values[bisect_left(running, share)], values[bisect_right(running, share)]
        return low if low == high else (low + high) / 2  # type: ignore[no-any-return]

    mean: float | Fraction
    if all(isinstance(value, int) for value in values):
        mean = Fraction(sum(value * weights[value] for value in values), total)
    else:
        mean = fsum(value * weights[value] for value in values) / total
    centre, freedom = float(mean), total if is_whole_law else total - 1
    spread = hypot(*((value - centre) * sqrt(weights[value]) for value in values))
    deviation = spread / sqrt(freedom) if freedom else None
    return Summary(values[0], (quartile(1), quartile(2), quartile(3)), values[-1], mean, deviation)


def _trimmed(value: float, decimals: int) -> str:
    needed = (digits for digits in range(decimals) if round(value, digits) == value)
    return number(value, next(needed, decimals))


_TALLEST = 0.85  # of a row of a pair's plot


def shown_outcome(each: object, _side: int = 0) -> str:
    match each:
        case bool() | str():
            return str(each)
        case Card():
            return say("cards.one", card=code(each))
        case int() | float():
            exponent = Decimal(f"{each:.10g}").as_tuple().exponent
            return number(each, max(0, -int(exponent)))
        case tuple():
            return "; ".join(map(shown_outcome, each))
    return str(each)


@dataclass(frozen=True)
class Frequencies:
    table: FrequencyTable
    labels: Sequence[str]  # of each side
    name: Callable[[Any, int], str] = shown_outcome  # of an outcome on a side
    coverage: Coverage = "sample"

    def rows(self) -> list[list[str]]:
        table, trials = self.table, self.table.counts.total()
        if table.columns:
            return self._two_way()
        rows = [[self.labels[0] or say("lab.outcome"), say("lab.count"), say("lab.frequency")]]
        for at, name in enumerate(self._names(0)):
            count = table.counts[at, 0]
            rows.append([name, number(count), shown_share(self._share((at, 0))) if trials else "–"])
        if table.chances:
            exact = [float(table.chances.get((at, 0), 0)) for at in range(len(table.rows))]
            chances = [shown_chance(chance, exact=True) for chance in exact]
            rows = [
                [*row, last] for row, last in zip(rows, [say("lab.chance"), *chances], strict=True)
            ]
        return rows

    def chart(self, title: str, *more: Series) -> Chart:
        if self.table.kind == "number":
            return Chart([self._histogram(title, more)])
        panel = self._grid(title) if self.table.columns else self._bars(title)
        return Chart([panel], height=max(3, 1.4 + 0.35 * len(self.table.rows)))

    def _share(self, spot: Spot) -> Share:
        return Share(self.table.counts[spot], self.table.counts.total() or 1, self.coverage)

    def _names(self, side: int) -> list[str]:
        if width := self.table.bin_width:
            ends = [(shown_outcome(low), shown_outcome(low + width)) for low in self.table.rows]
            return [say("lab.bin", low=low, high=high) for low, high in ends]
        return [self.name(each, side) for each in self.table.sides[side]]

    def _two_way(self) -> list[list[str]]:
        table, total = self.table, say("lab.total")
        across = range(len(table.columns))
        counts = [[table.counts[row, at] for at in across] for row in range(len(table.rows))]
        counts.append([sum(column) for column in zip(*counts, strict=True)])
        corner = " / ".join(self.labels) if all(self.labels) else ""
        body = zip([*self._names(0), total], counts, strict=True)
        rows = [[name, *map(number, row), number(sum(row))] for name, row in body]
        return [[corner, *self._names(1), total], *rows]

    def _exact(self, place: Callable[[Spot, float], tuple[float, float]]) -> list[Series]:
        points = [place(spot, float(chance)) for spot, chance in self.table.chances.items()]
        x, y = [x for x, _ in points], [y for _, y in points]
        return [Points(x, y, "diamond", label=say("lab.chance"), colour=GOLD)] if points else []

    def _histogram(self, title: str, more: Sequence[Series]) -> Panel:
        table = self.table
        middles = [low + (table.bin_width or 0) / 2 for low in table.rows]
        heights = [float(self._share((at, 0)).rate) for at in range(len(middles))]
        bars = Bars(middles, heights, width=0.85 * table.bar_width)
        exact = self._exact(lambda spot, chance: (middles[spot[0]], chance))
        is_whole = all(each % 1 == 0 for each in table.rows)
        x = Axis(self.labels[0] or say("question.value"), "whole" if is_whole else "number")
        return Panel(title, x, Axis(say("lab.frequency"), "percent"), [bars, *exact, *more])

    def _bars(self, title: str) -> Panel:
        shares = [self._share((at, 0)) for at in range(len(self.table.rows))]
        rates = [float(share.rate) for share in shares]
        ranges = [share.interval or (float(share.rate),) * 2 for share in shares]
        bars = Ranking(rates, ranges, [shown_share(share) for share in shares])
        x = Axis(say("lab.frequency"), "percent")
        panel = ranking(title, x, self.labels[0], self._names(0), bars)
        exact = self._exact(lambda spot, chance: (chance, spot[0] - 0.38))
        reach = max([*(high for _, high in ranges), *map(float, self.table.chances.values())])
        return Panel(
            title, replace(x, limits=(0, 1.18 * reach)), panel.y, [bars, *exact], legend="below"
        )

    def _grid(self, title: str) -> Panel:
        """A row of little bars for each first value, all to one scale."""
        table = self.table
        spots = [(row, at) for row in range(len(table.rows)) for at in range(len(table.columns))]
        rates = [float(self._share(spot).rate) for spot in spots]
        scale = _TALLEST / (max(*rates, *map(float, table.chances.values()), 0) or 1)
        floors = [len(table.rows) - 1.4 - row for row in range(len(table.rows))]
        heights, bases = [rate * scale for rate in rates], [floors[row] for row, _ in spots]
        bars = Bars([at for _, at in spots], heights, width=0.6, bases=bases)
        exact = self._exact(lambda spot, chance: (spot[1], floors[spot[0]] + chance * scale))
        x = Axis(self.labels[1], limits=(-0.5, len(table.columns) - 0.5), names=self._names(1))
        y = Axis(self.labels[0], limits=(-0.5, len(floors) - 0.4), names=self._names(0)[::-1])
        rules = [Rule("y", floor, colour=GREY) for floor in floors]
        return Panel(title, x, y, [bars, *rules, *exact], legend="below")
