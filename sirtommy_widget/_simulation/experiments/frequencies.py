"""Outcomes counted in rows and columns, for `sample` and for experiments alike."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from math import floor, log10
from typing import Any, TypeAlias

from ..running.outcomes import Kind, Outcome, natural_order

Spot: TypeAlias = tuple[int, int]

MOST_BARS, _MOST_BINS = 60, 30


@dataclass
class Table:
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

    def filled(self, seen: Mapping[Any, int], chances: Mapping[Any, Fraction]) -> "Table":
        for each, times in seen.items():
            self.counts[self.spot(each)] += times
        for each, chance in chances.items():
            spot = self.spot(each)
            self.chances[spot] = self.chances.get(spot, 0) + chance
        return self


def empty_table(
    kind: Kind, outcomes: Iterable[Any], first: Sequence[Iterable[Outcome]] = ((), ())
) -> Table:
    """Each side begins with those of `first`, and goes on in the natural order."""
    known = set(outcomes)
    if kind == "pair":
        return Table(kind, *(_ordered({each[at] for each in known}, first[at]) for at in (0, 1)))  # type: ignore[arg-type]
    return Table(kind, _ordered(known, () if kind == "number" else first[0]))


def binned_if_long(table: Table) -> Table:
    """An empty table of many numbers becomes one of bins with round ends."""
    if table.kind != "number" or len(table.rows) <= MOST_BARS:
        return table
    low, high = table.rows[0], table.rows[-1]
    unit = 10.0 ** floor(log10((high - low) / _MOST_BINS))
    width = next(
        unit * step for step in (1, 2, 5, 10, 20) if unit * step * _MOST_BINS >= high - low
    )
    bins = range(_bin(low, width), _bin(high, width) + 1)
    return Table("number", [float(index * _decimal(width)) for index in bins], bin_width=width)


def _ordered(known: set[Outcome], first: Iterable[Outcome]) -> list[Outcome]:
    if all(isinstance(each, bool) for each in known):
        known = {True, False}
    leading = [each for each in first if each in known]
    return leading + sorted(known.difference(leading), key=natural_order)


def _bin(value: float, width: float) -> int:
    return floor(Fraction(str(value)) / _decimal(width))  # in floats, 0.6 / 0.2 is under 3


def _decimal(width: float) -> Fraction:
    return Fraction(f"{width:.1g}")
