"""The statistics of a frequency table, or of an exact law, whose weights are chances."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import fsum, hypot, sqrt
from typing import Any

from ..._base.words import number, say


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
