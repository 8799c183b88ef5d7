"""The statistics that the results need, without SciPy. All intervals are at 95%."""

from dataclasses import dataclass
from fractions import Fraction
from math import exp, lgamma, log, sqrt
from statistics import NormalDist
from typing import Literal, TypeAlias

Z = NormalDist().inv_cdf(0.975)

# What was tried: random deals, all the orders of a deck, or (after an interrupt) its first orders.
Coverage: TypeAlias = Literal["sample", "every order", "first orders"]


@dataclass(frozen=True)
class Share:
    """So many hits in so many trials, with the rate and the interval that follow from them."""

    hits: int
    trials: int
    coverage: Coverage = "sample"

    @property
    def rate(self) -> float | Fraction:
        if self.coverage == "every order":
            return Fraction(self.hits, self.trials)
        return self.hits / self.trials

    @property
    def interval(self) -> tuple[float, float] | None:
        """Only a random sample has one."""
        return wilson(self.hits, self.trials) if self.coverage == "sample" else None


def wilson(hits: int, trials: int) -> tuple[float, float]:
    """Wilson's interval for a share. The textbook one covers too little when hits are few."""
    centre = (hits + Z**2 / 2) / (trials + Z**2)
    reach = Z * sqrt(hits * (trials - hits) / trials + Z**2 / 4) / (trials + Z**2)
    return (centre - reach if hits else 0.0, centre + reach if hits < trials else 1.0)


def newcombe(both: int, only_one: int, only_other: int, neither: int) -> tuple[float, float]:
    """Newcombe's interval (1998, method 10) for one share minus another, on paired trials."""
    trials = both + only_one + only_other + neither
    one, other = (both + only_one) / trials, (both + only_other) / trials
    one_low, one_high = wilson(both + only_one, trials)
    other_low, other_high = wilson(both + only_other, trials)

    agreement = float(both * neither - only_one * only_other)
    if agreement > 0:
        agreement = max(agreement - trials / 2, 0)
    margins = trials**2 * sqrt(one * (1 - one) * other * (1 - other))
    correlation = agreement / margins if margins else 0

    def reach(a: float, b: float) -> float:
        return sqrt(max(0, a * a - 2 * correlation * a * b + b * b))

    return (
        one - other - reach(one - one_low, other_high - other),
        one - other + reach(one_high - one, other - other_low),
    )


def mcnemar(only_one: int, only_other: int) -> float:
    """The exact two-sided p-value: would a fair coin split the disagreements so unevenly?"""
    tosses, heads = only_one + only_other, min(only_one, only_other)
    ways = lgamma(tosses + 1) - lgamma(heads + 1) - lgamma(tosses - heads + 1)
    term, tail = exp(ways - tosses * log(2)), 0.0
    while term > tail * 1e-17:
        tail += term
        term *= heads / (tosses - heads + 1)
        heads -= 1
    return min(1.0, 2 * tail)


def mean_interval(mean: float, deviation: float, trials: int) -> tuple[float, float]:
    """Student's interval for a mean, from the sample's standard deviation."""
    reach = _student(trials - 1) * deviation / sqrt(trials)
    return mean - reach, mean + reach


def skewed_interval(
    mean: float, deviation: float, trials: int, extremes: tuple[float, float]
) -> tuple[float, float]:
    """Student's interval, widened because the extreme values may be commoner than was seen.

    Each end is the mean that the sample just fits once more weight is put on that extreme.
    """
    ratio = _student(trials - 1) ** 2 / trials

    def reach(distance: float) -> float:
        slope = ratio * (distance - deviation**2 / distance) if distance > 0 else 0
        root = sqrt(slope**2 + 4 * (1 + ratio) * ratio * deviation**2)
        return max((slope + root) / (2 + 2 * ratio), sqrt(ratio) * deviation)

    return mean - reach(mean - extremes[0]), mean + reach(extremes[1] - mean)


def _student(freedom: int) -> float:
    """Student's t for 95%, by Fisher's series. That is too rough up to 5 degrees of freedom."""
    if freedom <= 5:
        return (12.7062, 4.3027, 3.1824, 2.7764, 2.5706)[freedom - 1]
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
    )
    return Z + sum(term / float(freedom**power) for power, term in enumerate(terms, 1))
